"""One reader for each outside format, and telling which a file is in."""

from motjuste.errors import MotjusteError
from motjuste.sources.files import File
from motjuste.sources.formats import conceptnet, jeuxdemots, lmf, norms, own, wiktionary
from motjuste.sources.formats.reading import Format

FORMATS = {
    each.name: each
    for each in (
        lmf.LMF,
        wiktionary.WIKTEXTRACT,
        jeuxdemots.JEUXDEMOTS,
        norms.PAJEK,
        norms.FLORIDA,
        norms.SWOW,
        conceptnet.CONCEPTNET,
        wiktionary.TRANSLATIONS,
        own.LINKS,
        own.GLOSSARY,
    )
}
_OTHER_FILES = {
    (b"\xff\xfe", b"\xfe\xff"): "is UTF-16 text. Save it as UTF-8 (in a spreadsheet, CSV UTF-8)",
    (b"\xd0\xcf\x11\xe0",): "is a workbook or document. Save it as CSV UTF-8, and import that",
    (b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"): "is packed in a way other than gz, bz2, xz, zip or tar. Unpack it",
    (b"%PDF",): "is a PDF, not a table",
    (b"motjuste pack",): "is a pack. Add it with `motjuste pack add`",
}


def format_of(file: File, chosen: str | None = None) -> Format:
    """Raises MotjusteError, with the likeliest cause, if it is in none."""
    for starts, cause in _OTHER_FILES.items():
        if file.start.startswith(starts):
            raise MotjusteError(f"{file.name} {cause}.")
    if not file.head.strip():
        raise MotjusteError(f"{file.name} is empty.")
    if "\0" in file.head:
        raise MotjusteError(f"{file.name} is not a text file.")
    if chosen:
        return FORMATS[chosen]
    is_markup = file.head.lstrip().startswith(("<", "{", "["))
    may_be_table = not is_markup and (file.is_loose or file.plain_name.suffix in (".csv", ".tsv"))
    if found := next(
        (each for each in FORMATS.values() if (each.terms or may_be_table) and each.recognises(file.head)), None
    ):
        return found
    if is_markup:
        raise MotjusteError(f"{file.name} is a web page, XML or JSON, but not WN-LMF, wiktextract or a rezo-dump page.")
    raise MotjusteError(
        f"{file.name} is in no format that `motjuste import --help` lists. If it is your own, {own.HEADER_NEEDED}"
    )
