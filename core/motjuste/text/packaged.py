"""Data files that come in other packages, which are read and never imported."""

from importlib.util import find_spec
from pathlib import Path


def packaged(package: str, file: str) -> Path:
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise FileNotFoundError(f"The package {package} is not installed. Install motjuste again.")
    return Path(spec.origin).parent / file
