"""Whose answers change when one vandal teaches 1,000 false links, and when two collude in servers of their own."""

from random import Random

from scratch import player, scratch_home

from motjuste import Motjuste, Viewer
from motjuste.community import Claim, review
from motjuste.games import dealer
from motjuste.games.host import Host

LINKS, QUERIES = 1_000, 100
HOME, ELSEWHERE, THEIRS = "1", "2", ("8", "9")


def main():
    with scratch_home() as home:
        app, random = Motjuste(home), Random(0)
        host, dealt = Host(app), app.view(Viewer(""))
        words = sorted({dealer.deal(dealt, random) for _ in range(LINKS)})
        false = list(
            dict.fromkeys(
                Claim(one, "assoc", other) for one, other in (random.sample(words, 2) for _ in range(2 * LINKS))
            )
        )[:LINKS]
        viewers = {
            "the vandal": Viewer("vandal", HOME),
            "another player in the vandal's server": Viewer("other", HOME),
            "a player in a colluders' server": Viewer("other", THEIRS[0]),
            "a player elsewhere": Viewer("other", ELSEWHERE),
        }
        for server in (HOME, ELSEWHERE):
            review.set_trusted(app.store, server, True)

        def answers():
            return {
                name: [app.find(link.end, viewer=each) for link in false[:QUERIES]] for name, each in viewers.items()
            }

        def teach(person, server, links):
            seat = player(app.store, person, server)
            for link in links:
                host.start(seat, "teach", dict(zip(("word", "relation", "other"), link, strict=False)))
            host.store.rows("UPDATE ledger SET at = 0")  # as if over several days, past the daily limit

        def report(stage):
            for name, found in answers().items():
                changed = sum(now != then for now, then in zip(found, before[name], strict=True))
                print(f"| {stage} | {name} | {len(app.view(viewers[name]).taught()):,} | {changed} |", flush=True)

        before = answers()
        print(f"| Attack | Viewer | False links seen | Answers changed, of {QUERIES} |\n|---|---|---|---|")
        teach("vandal", HOME, false)
        report("One vandal")
        for server in THEIRS:
            for person in ("vandal", "accomplice"):
                teach(person, server, false)
            for link in false:
                review.approve(app.view(Viewer("accomplice", server)), link, server)
            host.store.rows("UPDATE ledger SET at = 0")
        report("Two colluders")


if __name__ == "__main__":
    main()
