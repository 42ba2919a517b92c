"""The encoder's published files, from Hugging Face or a local folder, checked against their hashes."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.utils.tqdm import tqdm

from motjuste.text.encoder import MODEL, MODEL_FILES


def local(folder: Path, name: str) -> Path:
    if not _is_genuine(folder / name):
        raise OSError(f"{folder / name} is not the {name} of {MODEL}, or is damaged")
    return folder / name


def downloaded(name: str, on_bytes: Callable[[int], None]) -> Path:
    """`on_bytes` hears how many have arrived."""

    class Bar(tqdm):
        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            on_bytes(int(self.n))

    for is_retry in (False, True):  # the hub trusts its cache, even a truncated file
        path = Path(hf_hub_download(MODEL, name, force_download=is_retry, tqdm_class=Bar))
        if _is_genuine(path):
            for abandoned in path.parents[2].glob(f"blobs/{MODEL_FILES[name]}*.incomplete"):  # by a killed download
                abandoned.unlink(missing_ok=True)
            return path
    raise OSError(f"the {name} of {MODEL} arrived damaged, or has changed")


def _is_genuine(path: Path) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == MODEL_FILES[path.name]
