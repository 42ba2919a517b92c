"""What play teaches, with players simulated from the Florida and Edinburgh norms.

A player's clues to a word are drawn from people's responses to it, by how often each was given.
"""

import argparse
import statistics
import tempfile
from collections import Counter, defaultdict
from itertools import islice
from math import log
from pathlib import Path
from random import Random
from unittest import mock

from games import CLUES, clues_to_win
from scratch import player, scratch_home

from motjuste import Motjuste, MotjusteError, Viewer
from motjuste.community.claims import is_offensive
from motjuste.games import saves
from motjuste.games.catalogue import KINDS
from motjuste.games.clues import is_same
from motjuste.games.host import Button, Host
from motjuste.network.records import belly_size
from motjuste.pictures.canvas import kind_of, rendered
from motjuste.sources.files import files_in
from motjuste.sources.formats import norms
from motjuste.sources.formats.reading import Reading

PLAYERS, FEWEST_RESPONSES = 50, 10


def read_norms(path, kind):
    """For each cue, the share of people who gave each response."""
    responses = defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch, mock.patch.object(norms, "scaled", lambda share, _: share):
        files = [file for file in files_in(path, Path(scratch)) if kind.recognises(file.head)]
        for link in kind.read(Reading(files, "en")):
            if link.weight > 0 and link.end and link.end != link.start:
                responses[link.start][link.end] = link.weight
    return responses


def drawn(responses, random):
    """All of them, in the order of a weighted draw without replacement."""
    return sorted(responses, key=lambda response: -log(1 - random.random()) / responses[response])


def play(host, person, name, word, clues):
    """One real game, of five clues at most. A refused clue is replaced, as it costs no turn."""
    seat = player(host.store, person)
    view, reply = host.engine.view(seat.viewer), host.start(seat, name, {"word": word})

    def move(action, **inputs):
        return host.move(seat, Button(reply.game, reply.step, action), {key: [text] for key, text in inputs.items()})

    for clue in clues:
        try:
            reply = move("clue", clue=clue)
        except MotjusteError:
            continue
        guesses = saves.load(host.store, KINDS, reply.game).game.guesses
        if reply.is_over:
            return reply
        if is_same(view, guesses[-1], word):
            return move("yes")
        if len(guesses) == CLUES:
            break
    return move("reveal", word=word) if name == "aki" else move("quit")


def learning_curves(home, florida, edinburgh, words, unplayed, stops):
    """Florida players teach one server. A newcomer there, who teaches nothing, then plays fresh clue sets."""
    host, random = Host(Motjuste(home)), Random(1)
    tests = {
        "Words played, Florida clues": [(word, drawn(florida[word], random)) for word in words * 2],
        "Words played, Edinburgh clues": [(word, drawn(edinburgh[word], random)) for word in words * 2],
        "Other words, Florida clues": [(word, drawn(florida[word], random)) for word in unplayed * 2],
    }
    curves, played = defaultdict(list), 0
    print(f"| Games a word | {' | '.join(tests)} |\n|---|{'---|' * len(tests)}")
    for stop in stops:
        for word in words * (stop - played):
            play(host, str(random.randrange(PLAYERS)), "aki", word, drawn(florida[word], random))
        played, view = stop, host.engine.view(Viewer("newcomer", "1"))
        for name, cases in tests.items():
            curves[name].append(statistics.mean(clues_to_win(view, [word], clues) > 0 for word, clues in cases))
        print(f"| {stop} | {' | '.join(f'{curve[-1]:.1%}' for curve in curves.values())} |", flush=True)
    return curves


def links_per_game(home, name, responses, words):
    """Each link that a game taught, by where the built network has it."""
    host, random, found = Host(Motjuste(home)), Random(2), Counter()
    built = host.engine.view(Viewer("", "elsewhere"))
    for number, word in enumerate(words):
        play(host, str(number), name, word, drawn(responses[word], random))
        sides = [built.neighbours(word, incoming) for incoming in (False, True)]
        belly = {other for side in sides for other in islice(side, belly_size(list(side.values())))}
        for link in host.engine.view(Viewer(str(number))).taught():
            found["belly" if link.end in belly else "tail" if any(link.end in side for side in sides) else "new"] += 1
    return [found[place] / len(words) for place in ("new", "tail", "belly")]


def plot(curves, stops, file):
    def draw(figure):
        axes = figure.subplots()
        for name, curve in curves.items():
            axes.plot(stops, [100 * share for share in curve], marker="o", label=name)
        axes.set(xlabel="Games played on each word", ylabel="AKI wins within five clues (%)", ylim=(0, 101))
        axes.legend(loc="lower right")

    file.write_bytes(rendered(draw, 6.5, 4, kind_of(file)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("florida", type=Path)
    parser.add_argument("edinburgh", type=Path)
    parser.add_argument("--words", type=int, default=150)
    parser.add_argument("--stops", type=int, nargs="+", default=[0, 2, 4, 8, 16], help="games a word")
    parser.add_argument("--plot", type=Path, default=Path("learning.png"))
    arguments = parser.parse_args()
    florida, edinburgh = read_norms(arguments.florida, norms.FLORIDA), read_norms(arguments.edinburgh, norms.PAJEK)
    with scratch_home() as home:
        view = Motjuste(home).view(Viewer(""))
        shared = [word for word in sorted(florida) if min(len(florida[word]), len(edinburgh[word])) >= FEWEST_RESPONSES]
        fit = [word for word in shared if word.isalpha() and view.senses(word) and not is_offensive(view, word)]
        chosen = Random(0).sample(fit, 2 * arguments.words)
        words, unplayed = chosen[::2], chosen[1::2]
        curves = learning_curves(home, florida, edinburgh, words, unplayed, arguments.stops)
    plot(curves, arguments.stops, arguments.plot)
    print("\n| Links a game | New | In the tail | In the belly |\n|---|---|---|---|")
    for source, responses in (("Florida", florida), ("Edinburgh", edinburgh)):
        for name in ("aki", "taboo"):
            with scratch_home() as home:
                cells = links_per_game(home, name, responses, words)
            print(f"| {name}, {source} players | {' | '.join(f'{cell:.2f}' for cell in cells)} |", flush=True)


if __name__ == "__main__":
    main()
