"""The files of an import: plain or compressed, alone or in a folder or archive."""

import bz2
import gzip
import hashlib
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BufferedIOBase
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, BinaryIO

from motjuste.errors import MotjusteError

HEAD_BYTES, MOST_UNPACKED, MOST_FILES = 1 << 17, 32 << 30, 20_000
_COMPRESSIONS: dict[bytes, Callable[[BinaryIO], BufferedIOBase]] = {
    b"\x1f\x8b": lambda raw: gzip.GzipFile(fileobj=raw),
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
_DAMAGE = (zlib.error, lzma.LZMAError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile)


class DamagedError(MotjusteError):
    """Another copy of the file may be sound."""


@dataclass(frozen=True)
class File:
    path: Path
    name: str  # as its owner knows it
    origin: Path  # what was asked for: itself, or the folder or archive that holds it

    @property
    def is_loose(self) -> bool:
        return self.path == self.origin

    @property
    def plain_name(self) -> Path:
        """Without its folder and the suffix of its compression."""
        name = Path(Path(self.name).name.lower())
        return name.with_suffix("") if name.suffix in (".gz", ".bz2", ".xz") else name

    @contextmanager
    def opened(self) -> Iterator[tuple[BufferedIOBase, Callable[[], int]]]:
        """Its bytes, decompressed, and a way to ask how much of the file has been read."""
        with _explained(self.name), self.path.open("rb") as raw:
            unpack = next((each for magic, each in _COMPRESSIONS.items() if raw.peek(8).startswith(magic)), None)
            yield unpack(raw) if unpack else raw, raw.tell

    @cached_property
    def start(self) -> bytes:
        with self.opened() as (stream, _):
            return stream.read(HEAD_BYTES)

    @cached_property
    def head(self) -> str:
        """Enough whole lines to tell its format."""
        text = self.start.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
        return text if len(self.start) < HEAD_BYTES else text.rpartition("\n")[0] or text

    @cached_property
    def digest(self) -> str:
        """The same however it is compressed."""
        with self.opened() as (stream, _):
            return hashlib.file_digest(stream, "sha256").hexdigest()[:16]


def files_in(path: Path, scratch: Path) -> list[File]:
    """An archive's members are copied into `scratch`, under names that it has no say in."""
    if path.is_dir():
        found = sorted(each for each in path.rglob("*") if each.is_file() and not _is_hidden(each.relative_to(path)))
        return [File(each, str(each), path) for each in found]
    if not path.is_file():
        raise MotjusteError(f"{path} is not an ordinary file. Save it as one first.")
    file, room, members = File(path, str(path), path), MOST_UNPACKED, list[File]()
    if not file.start.startswith(b"PK\3\4") and file.start[257:262] != b"ustar":
        return [file]
    with _explained(file.name):
        for name, stream in _members(file):
            if _is_hidden(Path(name)):
                continue
            with NamedTemporaryFile(dir=scratch, delete=False) as copy:
                members.append(File(Path(copy.name), f"{path.name}/{name}", path))
                while room >= 0 and (block := stream.read(1 << 20)):
                    room -= copy.write(block)
            if room < 0 or len(members) > MOST_FILES:
                raise MotjusteError(f"An archive may hold {MOST_FILES:,} files and {MOST_UNPACKED >> 30} GB at most.")
    return sorted(members, key=lambda member: member.name)


def _members(file: File) -> Iterator[tuple[str, IO[bytes]]]:
    if file.start.startswith(b"PK"):
        with zipfile.ZipFile(file.path) as archive:
            if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
                raise MotjusteError(f"{file.name} is a workbook or document. Save it as CSV UTF-8, and import that.")
            try:
                yield from ((info.filename, archive.open(info)) for info in archive.infolist() if not info.is_dir())
            except RuntimeError as error:
                raise MotjusteError(f"{file.name} needs a password or another program. Unpack it first.") from error
        return
    with file.opened() as (stream, _), tarfile.open(fileobj=stream, mode="r|") as tar:
        yield from ((info.name, member) for info in tar if info.isfile() and (member := tar.extractfile(info)))
        stream.read(1 << 20)  # to its end, where a compressed file has its checksum


def _is_hidden(name: Path) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in name.parts)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except EOFError as error:
        raise DamagedError(f"{name} is truncated: it ends before its compressed data does. Get it again.") from error
    except _DAMAGE as error:
        raise DamagedError(f"{name} is damaged or truncated ({error}). Get it again.") from error
