"""Whatever a parser is given, it answers or refuses, within a cap on processor time and memory."""

import os
import random
import re
import signal
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import test_formats as formats
from test_importing import PACK

from motjuste import MotjusteError
from motjuste.community import packs
from motjuste.finding import query
from motjuste.senses.corpus.opening import senses_named
from motjuste.senses.corpus.queries import STRATEGIES, sense_queries
from motjuste.sources import lexicon

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

ROUNDS = int(os.environ.get("MOTJUSTE_FUZZ_ROUNDS", "20"))
MOST_SECONDS, MOST_BYTES = 2, 1 << 30  # for one input; a sound parser needs a hundredth of each
NOISE = [
    *"\0\t\n\r\"'(){}[]<>:;,|=#*_-%&\\ 09aé\u0130\u00b2\u0663\u2028\ufeff\U0001f600",
    "1e999",
    "nan",
    "&#99999999;",
]
FILES = {
    "florida": formats.FLORIDA,
    "edinburgh": formats.PAJEK,
    "swow": formats.SWOW,
    "jeuxdemots dump": formats.DUMP,
    "jeuxdemots page": formats.PAGE,
    "wordnet-lmf": formats.LMF.replace('"nl"', '"sco"'),
    "wiktionary": formats.WIKTEXTRACT,
    "links": formats.TABLE,
    "glossary": 'term,meaning,pos,synonyms\nowl,"(dated) a bird, out at night",noun,hooter\nmice,plural of mouse,,\n',
    "translations": "# English :: Scots dictionary\nowl {n} (bird) :: hoolet {m} /hu/\nhooter {n} SEE: owl ::\n",
    "conceptnet": '/a/[/r/IsA/,/c/sco/owl/]\t/r/IsA\t/c/sco/owl/n\t/c/sco/bird\t{"weight": 2.0}\nIsA\towl\tbird\t1.5\n',
}
QUERIES = [
    "um, what's the word for a *very small* bird, I think it starts with 'w' and has three syllables (noun)",
    "a fancier word for big, not huge or vast - maybe rhymes with tense, it has an m in it, first letter is i",
    "opposite of being cold :isa feeling :spell w_r* :syllables 2 :pos adj :not hot :sounds worm",
]
MANY = 100_000
# Each of these once hung a reader, crashed it or gave a weight that was no number.
LAST_LINES = [
    ("links", "(" * MANY + ",isa,b,1"),
    ("links", "a,isa,b," + "1" * MANY + "x"),
    ("links", "a,isa,b," + "9" * 400),
    ("swow", "a\tb\t" + "1" * 5_000 + "\t3\t1"),
    ("edinburgh", "*Vertices " + "1" * 5_000),
    ("edinburgh", "2 4 " + "9" * 400),
    ("conceptnet", "/a/[" + "\t/r/a\tb\tc\t{" * MANY),
    ("conceptnet", "IsA\ta\tb\t" + "9" * 400),
    ("conceptnet", '/a/[]\t/r/IsA\t/c/sco/a\t/c/sco/b\t{"weight": ' + "9" * 400 + "}"),
    ("jeuxdemots dump", 'eid=1|n="' + '"|t=1|w=1|nf="' * MANY + "x"),
    ("jeuxdemots dump", 'eid=9|n="&#' + "1" * 5_000 + ';"|t=1|w=1'),
    ("jeuxdemots page", "// DUMP pour le terme '" * MANY),
    ("translations", "a {n} SEE: " + "[" * MANY + " ::"),
    ("wordnet-lmf", "<!--" + "\n" * MANY),
]
ENTRY = (
    "heckle (verb 2, informal)\n= to interrupt\n? at a show\n? at a rally\n+ jeer, boo\n~ barrack\n:isa shout :do x\n"
)


@contextmanager
def capped(text):
    import resource

    def too_slow(*_):
        pytest.fail(f"Too slow on {shortened(text)}")

    old_limits, old_handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGVTALRM, too_slow)
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + MOST_BYTES, old_limits[1]))
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        yield
    except Exception as error:
        error.add_note(f"On {shortened(text)}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, old_handler)
        resource.setrlimit(resource.RLIMIT_AS, old_limits)


def shortened(text):
    return repr(re.sub(r"(?s)(.{1,40}?)\1{9,}+", r"\1\1...", text)[:600])


def mutants(sample, longest):
    """Cut, spliced with noise, or with a piece repeated, which is what makes a regular expression slow."""
    chance = random.Random(sample)
    for _ in range(ROUNDS):
        text = sample
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(text) + 1)
            end = start + chance.choice([0, 1, 1, 2, 4, 8, 16, 32])
            piece = chance.choice([text[start:end], text[start:end], chance.choice(NOISE), ""])
            room = chance.choice([0, 5_000, longest, longest]) - len(text)
            text = text[:start] + piece * max(1, min(room, longest - len(text)) // max(1, len(piece))) + text[end:]
        yield text


def survives(read, texts):
    for text in texts:
        with capped(text), suppress(MotjusteError):
            read(text)


@pytest.mark.parametrize("sample", QUERIES, ids=range(len(QUERIES)))
def test_queries(sample):
    survives(query.parse, mutants(sample, query.LONGEST_QUERY))


def test_sense_queries(app):
    senses = senses_named(app.view(), "mouse")
    for sample in (*STRATEGIES.values(), 'Glos(cat#n#1,or,and) and not ("a b" or {rel(dog#n#1,hypo)})'):
        survives(lambda text: [each.search() for each in sense_queries(text, senses)], mutants(sample, 500))


def test_the_lexicon():
    def read(text):
        return [list(lexicon.faults(entry)) for entry in lexicon.parse(text)[0]]

    survives(read, [*mutants(ENTRY, 500), *mutants(ENTRY, 20_000)])


def test_packs():
    def read(text):
        pack, problems = packs.parse(text)
        assert problems or all(0 < abs(link.weight) <= 1 and link.start != link.end for link in pack.links)

    survives(read, [*mutants(PACK, 300), *mutants(PACK, 20_000)])


@pytest.fixture
def read_file(tmp_path):
    def read(text):
        links = formats.Read(tmp_path, text.encode(), language="sco").links
        assert all(-1 <= weight <= 1 for weight in links.values())

    return read


@pytest.mark.parametrize("kind", FILES)
def test_importers(read_file, kind):
    read_file(FILES[kind])
    survives(read_file, mutants(FILES[kind], MANY))


@pytest.mark.parametrize(("kind", "line"), LAST_LINES, ids=range(len(LAST_LINES)))
def test_lines_that_once_failed(read_file, kind, line):
    survives(read_file, [f"{FILES[kind]}{line}\n"])
