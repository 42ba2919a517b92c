"""Where motjuste keeps things, and the choices in `settings.toml`."""

import os
import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import platformdirs

from motjuste.errors import MotjusteError


@dataclass(frozen=True)
class Home:
    data: Path  # what cannot be made again
    cache: Path  # what can

    @classmethod
    def locate(cls, folder: str | Path | None = None) -> Self:
        """`folder`, or else MOTJUSTE_HOME, or else the platform's data and cache folders."""
        if chosen := folder or os.environ.get("MOTJUSTE_HOME"):
            root = Path(chosen).expanduser().absolute()
            return cls(root, root / "cache")
        return cls(platformdirs.user_data_path("motjuste", False), platformdirs.user_cache_path("motjuste", False))

    @property
    def store(self) -> Path:
        return self.data / "store.sqlite"

    @property
    def settings(self) -> Path:
        return self.data / "settings.toml"


@dataclass(frozen=True)
class Settings:
    language: str = "en"
    spelling: str = "us"
    low_memory: bool = False
    model_folder: str = ""

    def __post_init__(self) -> None:
        for field in fields(self):
            if not isinstance(getattr(self, field.name), type(field.default)):
                kind = "true or false" if field.type is bool else "text in quotes"
                raise MotjusteError(f"The setting {field.name} must be {kind}.")
        object.__setattr__(self, "spelling", self.spelling.lower())
        object.__setattr__(self, "language", language_code(self.language))
        if self.spelling not in ("us", "uk"):
            raise MotjusteError(f"The setting spelling must be us or uk, not {self.spelling!r}.")

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            chosen = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.exists() else {}
        except ValueError as error:
            raise MotjusteError(f"{file} is not valid TOML in UTF-8: {error}") from error
        known = [field.name for field in fields(cls)]
        if unknown := chosen.keys() - known:
            raise MotjusteError(f"{file} has no setting {min(unknown)!r}. The settings are {', '.join(known)}.")
        return cls(**chosen)


def language_code(language: str) -> str:
    """`fr` for `fr`, `FR` or `fr-CA`."""
    if match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", language.lower()):
        return match[1]
    raise MotjusteError(f"{language!r} is not a language code such as en or fr.")
