"""What a user would build instead: sentence-transformers, mpnet and `semantic_search` over WordNet's definitions.

Answers each line of standard input. Its corpus is read from a file that `prepare` writes.
"""

import json
import sys
from pathlib import Path

MODEL = "sentence-transformers/all-mpnet-base-v2"


def prepare(folder):
    """Embedding WordNet takes half an hour, so the shipped vectors are widened to full size: search costs the same."""
    import numpy as np

    from motjuste.network import vectors
    from motjuste.sources import wordnet

    synsets = {sense.texts.definition: wordnet.synsets()[sense.concept] for sense in wordnet.senses().values()}
    rows = np.sort(
        np.concatenate([vectors.read_shard(shard) for shard in vectors.SHIPPED.glob("shard-*")]), order="key"
    )
    keys = np.array([vectors.text_key(text) for text in synsets], np.uint64)
    np.save(folder / "corpus.npy", vectors.unpack(rows["code"][np.searchsorted(rows["key"], keys)]) @ vectors.basis().T)
    (folder / "words.json").write_text(json.dumps([synset.words for synset in synsets.values()]), encoding="utf-8")


def main():
    import numpy as np
    import torch
    from sentence_transformers import SentenceTransformer, util

    folder = Path(sys.argv[1])
    model, corpus = SentenceTransformer(MODEL, device="cpu"), torch.from_numpy(np.load(folder / "corpus.npy"))
    words = json.loads((folder / "words.json").read_text(encoding="utf-8"))
    for line in sys.stdin:
        (hits,) = util.semantic_search(model.encode(line.strip(), convert_to_tensor=True), corpus, top_k=10)
        found = dict.fromkeys(word for hit in hits for word in words[hit["corpus_id"]])
        print(json.dumps({"results": [{"word": word} for word in found][:10]}), flush=True)


if __name__ == "__main__":
    main()
