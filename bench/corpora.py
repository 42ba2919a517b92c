"""Writes public corpora as folders of plain text, for the benchmarks of `motjuste learn`.

    python bench/corpora.py NLTK_DATA DICTD SEMCOR_ARCHIVE OUT

NLTK_DATA is conda-forge's `nltk_data`. DICTD holds the files of Debian's `dict-foldoc` and `dict-gcide`.
"""

import gzip
import html
import re
import sys
from pathlib import Path

from motjuste.senses.context import Context
from motjuste.senses.evaluation import Item
from motjuste.senses.tagged import write_set

sys.path.insert(0, str(Path(__file__).parents[1] / "data" / "tools"))
import semcor

PART_OF = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


def read(folder, pattern="*.txt"):
    return [file.read_text(encoding="latin-1") for file in sorted(folder.glob(pattern))]


def dictionary(file):
    text = gzip.decompress(file.read_bytes()).decode(errors="ignore")
    return [re.sub(r"\[[^\]]*\]|\\[^\\\n]*\\|<[^>\n]*>|[{}]", "", each) for each in re.split(r"\n\n(?=\S)", text)]


def write(folder, documents, in_a_file=1):
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(documents), in_a_file):
        (folder / f"{first:06}.txt").write_text("\n\n".join(documents[first : first + in_a_file]), encoding="utf-8")


def tagged(sentence):
    for start, end, keys in sentence.tags:
        lemma, _, place = keys[0].partition("%")
        yield Item(Context(sentence.text, start, end, lemma, PART_OF[place[0]]), frozenset(keys))


def main():
    nltk, dictd, archive, out = map(Path, sys.argv[1:])
    corpora, general = nltk / "corpora", out / "general"
    write(general / "brown", [re.sub(r"/[^/\s]+(?!\S)", "", text) for text in read(corpora / "brown", "c[a-r]??")])
    for name in ("gutenberg", "abc", "state_union"):
        write(general / name, read(corpora / name))
    write(general / "movie_reviews", read(corpora / "movie_reviews", "*/*.txt"), 10)
    write(general / "gcide", dictionary(dictd / "gcide.dict.dz"), 500)
    for split, name in (("training", "finance"), ("test", "finance-unseen")):
        stories = (html.unescape(text).partition("\n")[2] for text in read(corpora / "reuters" / split, "*"))
        write(out / name, list(stories), 20)
    entries = dictionary(dictd / "foldoc.dict.dz")
    write(out / "computing", [entry for number, entry in enumerate(entries) if number % 4], 50)
    write(out / "computing-unseen", entries[::4], 50)
    fully_tagged = (each for each in semcor.sentences(archive) if "brownv" not in each.document)
    write_set(out / "semcor", "en", (list(tagged(sentence)) for sentence in fully_tagged))


if __name__ == "__main__":
    main()
