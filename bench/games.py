"""How often AKI wins within five clues, with learning off."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from scratch import scratch_home

from motjuste import Motjuste, MotjusteError, Viewer
from motjuste.finding.evaluation import read_cases
from motjuste.games.clues import is_same, read_clue
from motjuste.games.guesser import guess, guess_as_in_paper

CLUES = 5


def clues_to_win(view, answers, clues, guesser=guess):
    """0 for a loss. A refused clue is used up, and an inflection or another spelling of the answer wins."""
    given, wrong = [], []
    for count, clue in enumerate(clues[:CLUES], 1):
        try:
            given.append(read_clue(view, {"clue": [clue]}, given))
        except MotjusteError:
            continue
        if not (found := guesser(view, given, wrong)):
            return 0
        if any(is_same(view, found.word, answer) for answer in answers):
            return count
        wrong.append(found.word)
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="on each line: a word, a tab, and its clues between commas")
    parser.add_argument("--every", type=int, default=1, help="play only every nth card")
    arguments = parser.parse_args()
    cases = read_cases(arguments.file)[:: arguments.every]
    with scratch_home() as home:
        view = Motjuste(home).view(Viewer("player"))
        known = [case for case in cases if any(map(view.index.readings, case.answers))]
        print(f"{len(cases)} cards. The network has the answer to {len(known)}.\n")
        print(f"| Won within | {' | '.join(map(str, range(1, CLUES + 1)))} clues |\n|---|{'---|' * CLUES}")
        for name, seen, guesser in (
            ("Full ranker", view, guess),
            ("`--low-memory`", replace(view, encoding=lambda: None), guess),
            ("The paper's procedure", view, guess_as_in_paper),
        ):
            wins = Counter(clues_to_win(seen, case.answers, case.query.split(","), guesser) for case in cases)
            shares = (sum(wins[n] for n in range(1, most + 1)) / len(cases) for most in range(1, CLUES + 1))
            print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    main()
