"""Brings the shipped vectors up to date: embeds each text that has none into new shards.

With --afresh it fits a new basis and rewrites every shard, after which the ranker must be fitted again.
"""

import argparse
import random

import numpy as np
from toolkit import encoder

from motjuste.network import vectors
from motjuste.network.records import Sense
from motjuste.sources.english import english

COARSE_WIDTH, SAMPLE, SHARD_ROWS = 192, 60_000, 60_000


def fit_basis(sample):
    """Principal axes, turned at random so that every dimension has the same spread and one step suits all."""
    axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, : vectors.WIDTH]
    random_normal = np.random.default_rng(0).normal
    turn, coarse_turn = (np.linalg.qr(random_normal(size=(n, n)))[0] for n in (vectors.WIDTH, COARSE_WIDTH))
    np.save(vectors.SHIPPED / "basis.npy", (axes @ turn).astype(np.float16))
    np.save(vectors.SHIPPED / "coarse.npy", (turn.T[:, :COARSE_WIDTH] @ coarse_turn).astype(np.float16))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afresh", action="store_true")
    afresh = parser.parse_args().afresh
    senses = (record for record in english().read() if isinstance(record, Sense))
    texts = list(dict.fromkeys(text for sense in senses for text in sense.texts if text))
    if afresh:
        for shard in vectors.SHIPPED.glob("shard-*"):
            shard.unlink()
        fit_basis(encoder().encode(random.Random(0).sample(texts, SAMPLE)))
    shipped = {key for shard in vectors.SHIPPED.glob("shard-*") for key in vectors.read_shard(shard)["key"].tolist()}
    new = [text for text in texts if vectors.text_key(text) not in shipped]
    for start in range(0, len(new), SHARD_ROWS):
        vectors.write_shard(vectors.SHIPPED, vectors.shard_rows(new[start : start + SHARD_ROWS], encoder()))
    print(f"Embedded {len(new):,} of {len(texts):,} texts.")


if __name__ == "__main__":
    main()
