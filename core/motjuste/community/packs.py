"""Packs: confirmed links as sorted plain text, which any install can add. See docs/packs.md."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.network.records import Link
from motjuste.network.relations import RELATIONS
from motjuste.settings import language_code
from motjuste.sources.catalogue import PACK, Entry
from motjuste.sources.downloads import fetch, is_address
from motjuste.sources.lexicon import Problem
from motjuste.sources.registry import Change, Registry, source_name
from motjuste.text.words import term_key
from motjuste_data import FOLDER

FIRST_LINE, LAST_LINE = "motjuste pack 1", "end"
LARGEST, MOST_LINKS, LONGEST_LINE, LONGEST_TERM = 8 << 20, 200_000, 300, 100
SHIPPED = FOLDER / "packs"
_FIELD = re.compile(r"(?i)(name|language|about|terms) ?: ?(.*)")
_LINK = re.compile(r"(?P<start>.+?) :(?P<relation>[^\W\d]+) (?P<end>.+?)(?: = ?(?P<weight>.*))?")
_WEIGHT = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)")


@dataclass
class Pack:
    name: str = ""
    language: str = ""
    about: str = ""
    terms: str = ""  # of use
    links: list[Link] = field(default_factory=list)

    def __str__(self) -> str:
        fields = ((name, " ".join(getattr(self, name).split())) for name in ("name", "language", "about", "terms"))
        header = [FIRST_LINE, *(f"{name}: {value}" for name, value in fields if value)]
        return "\n".join([*header, "", *map(_line, sorted(self.links)), "", LAST_LINE, ""])


def packed(name: str, language: str, links: Iterable[Link], about: str = "", terms: str = "") -> Pack:
    """Senses are left out, as the reader's dictionary may differ; so is any link that the format cannot hold."""
    best = {link[:3]: max(-1, min(1, round(link.weight, 2))) for link in sorted(links, key=lambda link: link.weight)}
    plain = (Link(*ends, weight) for ends, weight in best.items())
    pack = Pack(name, language, about, terms, [link for link in plain if _survives(link)])
    if not pack.links:
        raise MotjusteError(
            "There is nothing to export. A pack takes confirmed links of players who opted in, or with --mine,"
            " those that you have taught."
        )
    return _valid(str(pack).encode(), "The pack")


def parse(text: str) -> tuple[Pack, list[Problem]]:
    """The pack, and all that is wrong with it."""
    lines = [(number, " ".join(line.split())) for number, line in enumerate(re.split("\r\n|\r|\n", text), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith("# ")]
    pack, problems, seen = Pack(), list[Problem](), dict[tuple[str, str, str], int]()
    if not lines or lines[0][1].lower() != FIRST_LINE:
        is_newer = bool(lines) and re.fullmatch(r"motjuste pack \d+", lines[0][1])
        cause = "it needs a newer motjuste" if is_newer else f"this is not a pack, whose first line is `{FIRST_LINE}`"
        return pack, [Problem(lines[0][0] if lines else 1, cause)]
    if lines[-1][1].lower() != LAST_LINE:
        return pack, [Problem(lines[-1][0], f"the pack is truncated: its last line should be `{LAST_LINE}`")]
    if len(lines) > MOST_LINKS + 6:
        return pack, [Problem(lines[-1][0], f"a pack may have {MOST_LINKS:,} links at most")]
    for number, line in lines[1:-1]:
        try:
            if len(line) > LONGEST_LINE or not line.isprintable():
                raise ValueError(f"a line may have {LONGEST_LINE} printable characters at most")
            if (named := _FIELD.fullmatch(line)) and not _is_link(line):
                _set(pack, named[1].lower(), named[2])
            elif seen.setdefault((link := _link(line))[:3], number) != number:
                raise ValueError(f"duplicate: this link is already on line {seen[link[:3]]}")
            else:
                pack.links.append(link)
        except (ValueError, MotjusteError) as error:
            problems.append(Problem(number, str(error)))
    if not problems:
        missing = [name for name in ("name", "language", "links") if not getattr(pack, name)]
        problems += [Problem(lines[0][0], f"the pack has no {name}") for name in missing]
    return pack, problems


def check(file: Path) -> Iterator[Problem]:
    """Stricter than adding a pack: it is for one that others will edit."""
    pack, problems = parse(_text(_fetched(str(file)), str(file)))
    yield from problems
    if problems:
        return
    if pack.name != file.stem:
        yield Problem(1, f"the file of the pack {pack.name} should be called {pack.name}.txt")
    if unsorted := next((b for a, b in pairwise(pack.links) if b < a), None):
        yield Problem(1, f"the links are not sorted: `{_line(unsorted)}` comes too late")


def is_pack(file: Path) -> bool:
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        return file.parent.name == SHIPPED.name or bool(re.search(r"(?im)^\s*motjuste pack", text.read(1_000)))


def shipped() -> dict[str, Pack]:
    return {file.stem: read(str(file)) for file in sorted(SHIPPED.glob("*.txt"))}


def read(origin: str) -> Pack:
    """From a file, an address, or the name of a pack that comes with motjuste."""
    return _valid(_fetched(origin), origin)


def add(registry: Registry, origin: str, name: str = "") -> tuple[Entry, bool]:
    """The source, and whether it changed."""
    origin = str(Path(origin).resolve()) if Path(origin).is_file() else origin
    pack = read(origin)
    name = name or pack.name
    with registry.change() as change:
        if (old := change.entries.get(name)) and (old.kind, old.origin) != (PACK, origin):
            if old.kind == PACK and _put(change, name, pack, old.origin) == old:
                return old, False
            # Else a stranger's pack could take the place, and the audience, of a shared source.
            raise MotjusteError(f"There is a source {name} from elsewhere. Remove it first, or choose another --name.")
        entry = _put(change, name, pack, origin)
    return entry, entry != old


def update(registry: Registry, names: Iterable[str] = ()) -> list[tuple[Entry, bool]]:
    """Read these packs, or all, again from where they came. If one fails, none changes."""
    with registry.change() as change:
        olds = [change.named(name, PACK) for name in names] or [e for e in change.entries.values() if e.kind == PACK]
        news = [_put(change, old.name, read(old.origin), old.origin) for old in olds]
    return [(new, new != old) for old, new in zip(olds, news, strict=True)]


def _put(change: Change, name: str, pack: Pack, origin: str) -> Entry:
    return change.put(name, pack.language, sorted(pack.links), PACK, origin, pack.terms)


def _fetched(origin: str) -> bytes:
    if is_address(origin):
        return fetch(origin, LARGEST)
    file = Path(origin) if origin != source_name(origin) else SHIPPED / f"{origin}.txt"
    if not file.is_file():
        raise MotjusteError(f"{origin} is not a file, an address, or a pack that `motjuste pack list` offers.")
    with file.open("rb") as stream:
        return stream.read(LARGEST + 1)


def _text(data: bytes, origin: str) -> str:
    if len(data) > LARGEST:
        raise MotjusteError(f"{origin} is over the limit of {LARGEST >> 20} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MotjusteError(f"{origin} is not UTF-8 text, as a pack is. Unpack it, or save it as UTF-8.") from error


def _valid(data: bytes, origin: str) -> Pack:
    pack, problems = parse(_text(data, origin))
    if problems:
        more = f" There are {len(problems) - 1} more problems: `motjuste check` lists them." * (len(problems) > 1)
        raise MotjusteError(f"{origin}, line {problems[0].line}: {problems[0].message.rstrip('.')}.{more}")
    return pack


def _set(pack: Pack, name: str, value: str) -> None:
    if getattr(pack, name):
        raise ValueError(f"the pack has a second {name}")
    if name == "name" and value.lower() != source_name(value):
        raise ValueError(f"a name has only letters, digits and hyphens, such as {source_name(value)}")
    setattr(pack, name, language_code(value) if name == "language" else value.lower() if name == "name" else value)


def _is_link(line: str) -> bool:
    return bool(
        (match := _LINK.fullmatch(line)) and match["relation"].lower() in RELATIONS and ":" not in match["start"]
    )


def _link(line: str) -> Link:
    if not (match := _LINK.fullmatch(line)):
        raise ValueError("expected a link such as `lion :do roar` or `lion :do roar = 0.5`")
    start, relation, end = map(term_key, match.group("start", "relation", "end"))
    if relation not in RELATIONS:
        raise ValueError(f"unknown type :{relation}: use one of {', '.join(RELATIONS)}")
    given = "1" if match["weight"] is None else match["weight"]
    if not _WEIGHT.fullmatch(given) or not 0 < abs(weight := float(given.replace(",", "."))) <= 1:
        raise ValueError(f"the weight {given!r} is not a number from -1 to 1, other than 0")
    if start == end or any(len(word) > LONGEST_TERM or not re.search(r"[^\W_]", word) for word in (start, end)):
        raise ValueError(f"a link joins two different words of up to {LONGEST_TERM} characters")
    if re.search(r"=| :[^\W\d]| -?\d*[.,]\d+$", f"{start} {end}"):
        raise ValueError("a line has one link, and any weight comes after ` = `")
    return Link(start, relation, end, weight)


def _line(link: Link) -> str:
    return f"{link.start} :{link.relation} {link.end}" + f" = {link.weight:g}" * (link.weight != 1)


def _survives(link: Link) -> bool:
    try:
        return _link(line := _line(link)) == link and _is_link(line) and line.isprintable() and line[:2] != "# "
    except ValueError:
        return False
