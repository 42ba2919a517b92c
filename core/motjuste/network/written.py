"""Every word that people write, misspellings too, and apart the common ones that a typo may have been meant for."""

from pathlib import Path

import numpy as np
from wordfreq import available_languages, get_frequency_list

from motjuste.network.arrays import Strings, save

COMMON_ZIPF = 2.3


def list_written(language: str, folder: Path) -> None:
    bands = get_frequency_list(language) if language in available_languages() else []  # a centibel apart, from Zipf 9
    written = sorted((word, 9 - band / 100) for band, words in enumerate(bands) for word in words if word.isalpha())
    for name, pairs in {"written": written, "common": [pair for pair in written if pair[1] >= COMMON_ZIPF]}.items():
        zipfs = np.array([zipf for _, zipf in pairs], np.float32)
        save(folder, {name: Strings.of(word for word, _ in pairs), f"{name}_zipf": zipfs})
