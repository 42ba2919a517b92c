"""Fetching the openly licensed sources from their makers, and small files from anywhere."""

import re
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import NamedTuple
from urllib import request
from urllib.parse import urljoin, urlsplit

from filelock import FileLock

from motjuste.errors import MotjusteError
from motjuste.folders import digest
from motjuste.progress import Progress
from motjuste.sources.files import DamagedError
from motjuste.sources.importing import Choices, Outcome, import_files
from motjuste.sources.registry import Registry

LARGEST_DOWNLOAD, LARGEST_LISTING = 16 << 30, 4 << 20
SILENCE_SECONDS, SMALL_FILE_SECONDS = 30, 120
_DUMP = re.compile(r"(\d\d)(\d\d)(\d{4})-LEXICALNET-JEUXDEMOTS-FR-NOHTML\.txt(?:\.zip)?")  # month, day, year


class Offer(NamedTuple):
    title: str
    terms: str
    address: str  # of a file, or of a listing of JeuxDeMots dumps
    is_multilingual: bool = False


OFFERS = {
    "conceptnet": Offer(
        "ConceptNet 5.7",
        "CC BY-SA 4.0",
        "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz",
        is_multilingual=True,
    ),
    "jeuxdemots": Offer("JeuxDeMots, the newest dump", "CC0", "http://www.jeuxdemots.org/JDM-LEXICALNET-FR/"),
    "oewn": Offer("Open English WordNet 2025", "CC BY 4.0", "https://en-word.net/static/english-wordnet-2025.xml.gz"),
    "wiktionary": Offer(
        "Wiktionary, extracted by wiktextract",
        "CC BY-SA",
        "https://kaikki.org/dictionary/raw-wiktextract-data.jsonl.gz",
        is_multilingual=True,
    ),
}


def download(registry: Registry, name: str, choices: Choices, mirror: str = "") -> list[Outcome]:
    """Fetch and import. What has been fetched stays until it is imported, so a second try goes on from there."""
    offer = OFFERS[name]
    address = mirror or offer.address
    address = _newest_dump(address) if address.endswith("/") else address
    folder = registry.home.cache / "downloads" / name
    language = choices.language or (choices.usual_language if offer.is_multilingual else None)
    named = name if language in (None, "en") or not offer.is_multilingual else f"{name}-{language}"
    choices = replace(choices, language=language, name=named, origin=address)
    with FileLock(registry.home.cache / f"download-{name}.lock"):  # two runs would append to one file
        try:
            outcomes, _ = import_files(registry, [_resumed(address, folder, registry.progress)], choices)
        except DamagedError:
            shutil.rmtree(folder)
            raise
        shutil.rmtree(folder)
    return outcomes


def is_address(text: str) -> bool:
    return "://" in text


def fetch(address: str, most: int) -> bytes:
    """A small file, whole."""
    body, deadline = bytearray(), time.monotonic() + SMALL_FILE_SECONDS
    with _opened(address) as response:
        for block in _blocks(response, address, most):
            body += block
            if time.monotonic() > deadline:
                raise MotjusteError(f"{address} took over {SMALL_FILE_SECONDS} seconds.")
    return bytes(body)


def _newest_dump(listing: str) -> str:
    dumps = _DUMP.finditer(fetch(listing, LARGEST_LISTING).decode(errors="replace"))
    if not (newest := max(dumps, key=lambda dump: dump.group(3, 1, 2, 0), default=None)):
        raise MotjusteError(f"{listing} lists no dump. Give a file's own address with --from.")
    return urljoin(listing, newest[0])


def _resumed(address: str, folder: Path, progress: Progress) -> Path:
    with _opened(address) as response:
        version = response.headers.get("ETag") or response.headers.get("Last-Modified") or ""
        size = response.length or 0
        file = folder / digest([address, version, str(size)]) / "download"
        if not (version and size and file.exists()):
            shutil.rmtree(folder, ignore_errors=True)
            file.parent.mkdir(parents=True)
            return _saved(response, address, file, size, progress)
    if file.stat().st_size == size:
        return file
    with _opened(address, {"Range": f"bytes={file.stat().st_size}-", "If-Range": version}) as response:
        return _saved(response, address, file, size, progress)


def _saved(response: HTTPResponse, address: str, file: Path, size: int, progress: Progress) -> Path:
    task = f"Downloading {address}"
    with file.open("ab" if response.status == 206 else "wb") as saved:
        for block in _blocks(response, address, LARGEST_DOWNLOAD):
            saved.write(block)
            progress.step(task, 0.99 * saved.tell() / max(size, saved.tell()))
    progress.step(task, 1)
    return file


def _blocks(response: HTTPResponse, address: str, most: int) -> Iterator[bytes]:
    received = 0
    while received + (response.length or 0) <= most:
        if not (block := response.read1(1 << 20)):
            if response.length:
                raise MotjusteError(f"The download of {address} broke off. Run the command again.")
            return
        received += len(block)
        yield block
    raise MotjusteError(f"{address} is over the limit of {most >> 20:,} MB.")


@contextmanager
def _opened(address: str, headers: Mapping[str, str] = {}) -> Iterator[HTTPResponse]:
    # Only these handlers, so that no address or redirect can reach a local file or another protocol.
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler,
        request.HTTPHandler,
        request.HTTPSHandler,
        request.HTTPRedirectHandler,
        request.HTTPDefaultErrorHandler,
        request.HTTPErrorProcessor,
        request.UnknownHandler,
    ):
        opener.add_handler(handler())
    try:
        if urlsplit(address).scheme not in ("http", "https"):
            raise MotjusteError(f"{address[:200]} is not an http or https address.")
        asked = request.Request(address, headers={"User-Agent": "motjuste", **headers})
        with opener.open(asked, timeout=SILENCE_SECONDS) as response:
            yield response
    except (OSError, HTTPException, ValueError) as error:
        raise MotjusteError(f"{address[:200]} could not be fetched: {error}.") from error
