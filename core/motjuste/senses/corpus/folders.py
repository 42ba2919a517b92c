"""Which files under a path are to be read."""

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

Rules = list[tuple[Path, GitIgnoreSpec]]  # each with the folder that it speaks for, outermost first


def files_under(root: Path) -> Iterator[Path]:
    """In order of name, less what is hidden, linked or ignored by git. What was named outright is never left out."""
    if not root.is_dir():
        return iter([root])
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    above = [folder for folder in reversed(root.parents) if folder.is_relative_to(top)]
    rules = [rule for folder in above for rule in _rules_of(folder)]
    return _walk(root, [] if _is_ignored(root, True, rules) else rules)


def _walk(folder: Path, rules: Rules) -> Iterator[Path]:
    rules = rules + _rules_of(folder)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except PermissionError:
        yield folder  # whoever reads it will report that they cannot
        return
    for entry in entries:
        path = Path(entry.path)
        if entry.name.startswith(".") or entry.is_symlink() or _is_ignored(path, entry.is_dir(), rules):
            continue
        if entry.is_dir():
            yield from _walk(path, rules)
        elif entry.is_file():
            yield path


def _rules_of(folder: Path) -> Rules:
    file = folder / ".gitignore"
    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises in a folder that may not be entered)
        return []
    lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return [(folder, GitIgnoreSpec.from_lines(filter(_is_pattern, lines)))]


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed line."""
    try:
        return GitIgnoreSpec.from_lines([line]) is not None
    except ValueError:
        return False


def _is_ignored(path: Path, is_folder: bool, rules: Rules) -> bool:
    names = ((path.relative_to(folder).as_posix() + "/" * is_folder, spec) for folder, spec in reversed(rules))
    verdicts = (spec.check_file(name).include for name, spec in names)
    return next((verdict for verdict in verdicts if verdict is not None), False)
