"""Each reader, on small files written in its format."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motjuste import Link, MotjusteError, Sense
from motjuste.network.records import Texts
from motjuste.sources import files, stored
from motjuste.sources.formats.delimited import number
from motjuste.sources.formats.reading import Reading, Skipped
from motjuste.sources.importing import Choices, grouped
from motjuste.sources.stored import Translation
from motjuste.sources.tidying import tidied

FLORIDA = """<HTML>
<PRE>
CUE, TARGET, NORMED?, #G, #P, FSG
CUE, BILLIARDS, YES, 100, 10, .100
OWL, NIGHT, YES, 100, 40, .400
OWL, WISE, YES, many, 4, .040
</pre>
"""
PAJEK = '*Network\r\n% Edinburgh\r\n*Vertices 4\r\n1 ""\r\n2 "OWL"\r\n3 "NIGHT"\r\n4 "BARN OWL"\r\n*Arcs\r\n2 3 4\r\n2 4 1\r\n2 1 5\r\n2 9 1\r\n'  # noqa: E501
SWOW = "cue\tresponse\tR123\tN\tR123.Strength\nowl\tnight\t30\t300\t0.1\nowl\tNo more responses\t9\t300\t0.03\n"
DUMP = """// ---- RELATION TYPES
rtid=0|name="r_associated"
eid=1|n="grue"|t=1|w=50
eid=2|n="échassier"|t=1|w=50
eid=3|n="grue>2"|t=1|w=50
eid=4|n="l'œuf"|t=1|w=50
eid=5|n="_COM"|t=36|w=50
eid=6|n="Nom:Fem+SG"|t=4|w=50
eid=7|n="voler"|t=1|w=50
rid=1|n1=3|n2=2|t=6|w=300
rid=2|n1=1|n2=4|t=6|w=-100
rid=3|n1=1|n2=5|t=0|w=50
rid=4|n1=1|n2=99|t=0|w=50
rid=5|n1=1|n2=6|t=4|w=50
rid=6|n1=7|n2=1|t=13|w=100
//EOF
"""
PAGE = """<CODE>
// DUMP pour le terme 'hibou' (eid=1)
<def>
1. (Vieilli) Oiseau qui chasse la nuit.<br />
 Un exemple.
</def>
e;1;'hibou';1;50
e;2;'aujourd'hui';1;50
e;3;'rapace>9';1;50;'rapace>oiseau'
e;4;INVALID_NODE;-1;0
r;10;1;2;0;-25
r;11;1;3;6;100.0;0.5;3
r;11;1;3;6;100.0;0.5;3
"""
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource><Lexicon id="t" language="nl">
<LexicalEntry id="a"><Lemma writtenForm="uil" partOfSpeech="n"/><Sense id="uil%1" synset="s1"/></LexicalEntry>
<LexicalEntry id="b"><Lemma writtenForm="nachtuil" partOfSpeech="n"/><Sense id="nachtuil-1" synset="s1"/></LexicalEntry>
<LexicalEntry id="c"><Lemma writtenForm="vogel" partOfSpeech="n"/><Sense id="vogel-1" synset="s2"/></LexicalEntry>
<Synset id="s1"><Definition>jaagt &apos;s nachts</Definition><SynsetRelation relType="hypernym" target="s2"/>
<SynsetRelation relType="hyponym" target="gone"/></Synset>
<Synset id="s2"><Definition>dier met veren</Definition></Synset>
</Lexicon></LexicalResource>
"""
ENTRY = {
    "word": "owl",
    "lang_code": "en",
    "pos": "noun",
    "senses": [
        {"glosses": ["A bird of the night."], "synonyms": [{"word": "hooter"}]},
        {"glosses": ["A late riser."], "tags": ["colloquial"]},
        {"glosses": ["plural of ow"], "form_of": [{"word": "ow"}]},
    ],
    "synonyms": [{"word": "howlet"}],
    "hypernyms": [{"word": "bird"}],
    "translations": [{"code": "fr", "word": "hibou"}, {"code": "de"}],
}
WIKTEXTRACT = f"{json.dumps(ENTRY)}\n{json.dumps(ENTRY | {'lang_code': 'sco'})}\n"
TABLE = "word,type,other,weight\nowl,isa,bird,0.9\nowl,do,swim,-0.5\ncafé,loc,town,0.25\n"
TABLE_LINKS = {("owl", "isa", "bird"): 0.9, ("owl", "do", "swim"): -0.5, ("café", "loc", "town"): 0.25}


def assertion(relation, start, end):
    return f'/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{{"weight": 2.0}}\n'


class Read:
    def __init__(self, folder, content, name="file.txt", **choices):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        self.passed_over = Skipped()
        ((kind, self.language, found),) = grouped([folder / name], folder, Choices(**choices), self.passed_over)
        reading = Reading(found, self.language)
        records = list(tidied(reading, kind, None))
        self.format, self.notes = kind.name, reading.notes
        self.links = {each[:3]: round(each.weight, 2) for each in records if isinstance(each, Link)}
        self.of_senses = {each[:3]: each[5:] for each in records if isinstance(each, Link) and any(each[5:])}
        self.senses = [each for each in records if isinstance(each, Sense)]
        self.translations = [each for each in records if isinstance(each, Translation)]
        self.skipped = {line: reason for reason, places in reading.skipped.places.items() for _, line in places}


def test_florida(tmp_path):
    read = Read(tmp_path, FLORIDA)
    assert read.links == {("cue", "assoc", "billiards"): 0.5, ("owl", "assoc", "night"): 0.8}
    assert read.skipped == {6: "malformed"}


def test_the_same_share_of_people_weighs_the_same_in_all_norms(tmp_path):
    pajek = Read(tmp_path, PAJEK)
    assert pajek.links == {("owl", "assoc", "night"): 0.8, ("owl", "assoc", "barn owl"): 0.5}
    assert set(pajek.skipped) == {11, 12}
    swow = Read(tmp_path, SWOW)
    assert (swow.format, swow.links, swow.skipped) == (
        "swow",
        {("owl", "assoc", "night"): 0.5},
        {3: "with no response"},
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_jeuxdemots_dump(tmp_path, encoding):
    read = Read(tmp_path, DUMP.encode(encoding))
    assert read.language == "fr"
    assert read.links == {
        ("grue", "isa", "échassier"): 0.75,
        ("grue", "isa", "l'œuf"): -0.5,
        ("grue", "do", "voler"): 0.5,
    }
    assert read.of_senses == {("grue", "isa", "échassier"): ("jdm:3", "")}
    assert [sense[:4] for sense in read.senses] == [("grue", "noun", "échassier", "jdm:3")]
    assert "internal" in read.skipped[12] and "missing node" in read.skipped[13]
    assert not read.notes and "only part" in Read(tmp_path, DUMP.removesuffix("//EOF\n")).notes[0]


def test_rezo_dump_page(tmp_path):
    read = Read(tmp_path, PAGE)
    assert read.links == {("hibou", "assoc", "aujourd'hui"): -0.2, ("hibou", "isa", "rapace"): 0.5}
    assert [(sense.word, sense.gloss, sense.marks) for sense in read.senses] == [
        ("hibou", "(Vieilli) Oiseau qui chasse la nuit.", ("dated",)),
        ("rapace", "oiseau", ()),
    ]
    assert read.skipped == {13: "repeated"}


def test_a_part_of_speech_is_no_gloss(tmp_path):
    read = Read(tmp_path, PAGE + "e;5;'hibou>7';1;50;'hibou>Nom:'\nr;12;5;2;0;50\n")
    assert "Nom:" not in [sense.gloss for sense in read.senses] and ("hibou", "assoc", "aujourd'hui") in read.links


def test_lmf(tmp_path):
    read = Read(tmp_path, LMF)
    assert read.language == "nl"
    assert read.senses[0].texts.definition == "uil, nachtuil: jaagt 's nachts"
    assert not any(sense.wordnet_key for sense in read.senses)
    assert set(read.links) == {
        ("uil", "syn", "nachtuil"),
        ("nachtuil", "syn", "uil"),
        ("uil", "isa", "vogel"),
        ("nachtuil", "isa", "vogel"),
    }
    assert list(read.skipped) == [8]


def test_wiktextract(tmp_path):
    read = Read(tmp_path, WIKTEXTRACT)
    first, second = read.senses
    assert (first.gloss, second.number, second.marks) == ("A bird of the night.", 2, ("informal",))
    assert set(read.links) == {("owl", "syn", "hooter"), ("owl", "syn", "howlet"), ("owl", "isa", "bird")}
    assert read.of_senses == {("owl", "syn", "hooter"): (first.key, "")}
    assert read.translations == [("owl", "noun", "fr", "hibou")]
    assert "language" in read.skipped[2]
    assert Read(tmp_path, json.dumps(ENTRY | {"lang_code": "fr"})).language == "fr"


def test_translation_table(tmp_path):
    rows = "owl {n} (bird (any)) :: Eule {f}, Kauz {m} [small, plump]\nhowlet {n} (owl) SEE: owl ::\n"
    read = Read(tmp_path, "# English :: German dictionary\n" + rows)
    assert read.translations == [("owl", "noun", "german", "Eule"), ("owl", "noun", "german", "Kauz")]
    assert set(read.links) == {("howlet", "syn", "owl")}


def test_conceptnet(tmp_path):
    rows = [
        assertion("IsA", "/c/en/barn_owl/n/wn/animal", "/c/en/bird"),
        assertion("NotCapableOf", "/c/en/owl", "/c/en/swim"),
        assertion("Synonym", "/c/fr/hibou/n", "/c/en/owl/n"),
        assertion("IsA", "/c/fr/hibou", "/c/fr/oiseau"),
    ]
    read = Read(tmp_path, "".join(rows), "assertions.csv")
    assert read.links == {("barn owl", "isa", "bird"): 0.5, ("owl", "do", "swim"): -0.5}
    assert read.translations == [("owl", "noun", "fr", "hibou")]
    assert set(Read(tmp_path, "".join(rows), language="fr").links) == {("hibou", "isa", "oiseau")}
    assert set(Read(tmp_path, "AtLocation\towl\told barn\n").links) == {("owl", "loc", "old barn")}


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", " , ").replace("0.9", "90%"),
        "My links, 2024\n\n" + TABLE.replace("word,type,other,weight", "From,Relation,To,Weight (0-1)") + ",,,\n",
        "Weight,Other,Word,Type,Notes\n0.9,bird,owl,:ISA,x\n-0.5,swim,owl,CapableOf\n.25,town,café,is found in,\n",
        TABLE.partition("\n")[2],
        TABLE + TABLE.partition("\n")[0],
        gzip.compress(TABLE.encode()),
        bz2.compress(TABLE.encode()),
        lzma.compress(TABLE.encode()),
    ],
)
def test_a_table_as_people_save_it(tmp_path, content):
    read = Read(tmp_path, content)
    assert (read.links, read.skipped) == (TABLE_LINKS, {})


def test_bad_rows_are_reported_by_line(tmp_path):
    read = Read(
        tmp_path, TABLE + "owl,eats,mouse,1\nowl,do,,1\nowl,do,hoot,lots\nowl,isa,bird,1\nowl,syn,Owl,1\na,do,b,1,c\n"
    )
    assert read.links == TABLE_LINKS
    causes = ["unknown type", "missing", "not a number", "repeated", "itself", "more cells"]
    assert all(cause in read.skipped[line] for line, cause in enumerate(causes, 5))


def test_counts_are_scaled_about_their_median(tmp_path):
    read = Read(tmp_path, "cue,response,count\nowl,night,90\nowl,wise,10\nowl,barn,2\n")
    assert list(read.links.values()) == [0.9, 0.5, 0.17]


def test_glossary(tmp_path):
    rows = 'Term,Definition,POS,Synonyms\nflake,"A test that fails,\nnow and then",n,heisentest; blip\nnit,,,\n'
    read = Read(tmp_path, rows)
    assert [sense[:3] for sense in read.senses] == [("flake", "noun", "A test that fails, now and then")]
    assert set(read.links) == {("flake", "syn", "heisentest"), ("flake", "syn", "blip")}
    assert list(read.skipped) == [4]
    assert Read(tmp_path, "term,meaning\nnit,small, petty remark\n").senses[0].gloss == "small, petty remark"
    bare = Read(tmp_path, 'nit\t"Small" remark in a review\nblips\tplural of blip\nflake\tA test that fails at times\n')
    assert [sense.gloss for sense in bare.senses] == ['"Small" remark in a review', "A test that fails at times"]


def test_a_table_that_could_be_either_needs_a_header_or_a_format(tmp_path):
    with pytest.raises(MotjusteError, match="header row"):
        Read(tmp_path, "nit,small review remark\n")
    assert Read(tmp_path, "nit,small review remark\n", format="glossary").senses[0].word == "nit"


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(**members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:xz") as archive:
        for name, text in members.items():
            (info := tarfile.TarInfo(name)).size = len(text.encode())
            archive.addfile(info, io.BytesIO(text.encode()))
    return data.getvalue()


@pytest.mark.parametrize("packer", [zipped, tarred])
def test_archives(tmp_path, packer, monkeypatch):
    (inner := tmp_path / "inner").mkdir()
    archive = packer(**{"../escaped": FLORIDA, "b": FLORIDA.replace("OWL", "BAT"), "README": "Thanks, everyone\n"})
    read = Read(inner, archive)
    assert {start for start, _, _ in read.links} == {"cue", "owl", "bat"}
    assert read.passed_over.counts.total() == 1
    assert list(tmp_path.iterdir()) == [inner]
    monkeypatch.setattr(files, "MOST_UNPACKED", 100)
    with pytest.raises(MotjusteError, match="at most"):
        Read(inner, archive)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(TABLE.encode())[:-12], "truncated"),
        (lzma.compress(TABLE.encode())[:-20], "truncated"),
        (zipped(a=FLORIDA)[:-30], "truncated"),
        (tarred(a=FLORIDA)[:-30], "truncated"),
        (FLORIDA.removesuffix("</pre>\n"), "line 6: the file is truncated"),
        (PAJEK[:60], "truncated"),
        (PAJEK[:-4], "truncated"),
        (DUMP[:-9], "line 15: the file is truncated"),
        (PAGE[:90], "truncated"),
        (LMF[:-20], "truncated"),
        (WIKTEXTRACT[:-9], "line 2: the file is truncated"),
        (assertion("IsA", "/c/en/a", "/c/en/b")[:-5], "truncated"),
        ('term,meaning\nnit,"small\nflake,bad\n', "line 2: a quote"),
        (LMF.replace("</Synset>", "</Sinset>"), "line 8: this is not well-formed"),
        (LMF.replace('SYSTEM "WN-LMF-1.1.dtd"', '[<!ENTITY a "b">]'), "entities"),
        (TABLE.encode("cp1252"), "line 4: this is not UTF-8"),
        (TABLE.encode("utf-16"), "UTF-16"),
        (zipped(**{"[Content_Types].xml": ""}), "workbook"),
        ("<html><body>Not found, sorry</body></html>", "web page"),
        ("motjuste pack 1\n", "pack add"),
        (b"\x89PNG\0\0", "not a text file"),
        ("", "empty"),
        ("word,other\n", "nothing to import"),
        ("word,other,word\na,b,c\n", "two columns"),
        ('word,other,count\na,b,"1,250"\n', "line 2: the weight 1,250 could be"),
        ("word;other;count\na;c;7\na;b;1.250\n", "line 3: the weight 1.250 could be"),
        ("nit\nflake\n", "more than the word"),
        ("Just some prose that I wrote.\nAnd a second line.\n", "no format"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_truncated_or_wrong_file_names_the_cause(tmp_path, content, cause):
    with pytest.raises(MotjusteError, match=cause):
        Read(tmp_path, content)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("0,250", 0.25),
        ("1,234.5", 1234.5),
        ("1 234", 1234),
        ("(3)", -3),
        ("1e-2", 0.01),
        ("nan", None),
        ("1e999", None),
    ],
)
def test_numbers(cell, value):
    assert number(cell) == value


@settings(max_examples=300)
@given(
    sample=st.sampled_from([FLORIDA, PAJEK, SWOW, DUMP, PAGE, LMF, WIKTEXTRACT, TABLE]),
    place=st.floats(0, 1),
    lost=st.integers(0, 30),
    noise=st.binary(max_size=4) | st.text('",;|\t\n\r<>{}-0', max_size=4).map(str.encode),
)
def test_a_damaged_file_is_read_or_refused(tmp_path, sample, place, lost, noise):
    data, at = sample.encode(), int(place * len(sample))
    try:
        read = Read(tmp_path, data[:at] + noise + data[at + lost :], language="nl" if sample == LMF else "sco")
    except MotjusteError as error:
        assert "file.txt" in str(error)
    else:
        assert all(-1 <= weight <= 1 for weight in read.links.values())


@given(word=st.text(st.characters(codec="utf-8")), weight=st.sampled_from([-1, 0.125, 1]))
def test_stored_records_come_back(tmp_path, word, weight):
    tidy = " ".join(word.split())
    sense = Sense(word, "noun", word, "k", Texts(word, clues="c"), (word,), ("slang",), number=2, source="mine")
    records = [sense, Link(word, "isa", "b", weight, "mine", "k"), Translation(tidy, "", "fr", "x")]
    assert stored.write(tmp_path / "f", "mine", records)[1:] == (1, 1, 1)
    back, link = stored.records(tmp_path / "f", "mine")
    assert (back, link[1:], link.start.split()) == (sense, records[1][1:], word.split())
    assert list(stored.translations(tmp_path / "f", "mine")) == records[2:]


@pytest.mark.parametrize(
    "content",
    [
        "nit: {}\nyak shave: {}\n",
        "nit - {}\r\n\r\nyak shave = {}",
        "# Words\n\n## Work\n-\xa0**nit:** {}\n* `yak shave` \u2014 {}\n",
        "1. *nit*\xa0:\xa0{}\n2. yak shave – {}\n",
        "# Words\n\n| Term | Meaning |\n|:---|---|\n| **nit** | {} |\n| yak shave | {} |\n",
    ],
)
def test_a_glossary_as_people_type_it(tmp_path, content):
    meanings = {
        "nit": "a small, petty remark - in a review",
        "yak shave": "chores, in short: what comes first",
    }
    read = Read(tmp_path, content.format(*meanings.values()))
    assert ({sense.word: sense.gloss for sense in read.senses}, read.skipped) == (meanings, {})


def test_links_as_they_are_taught(tmp_path):
    assert set(Read(tmp_path, "barn owl :isa bird\nowl :do hoot\n").links) == {
        ("barn owl", "isa", "bird"),
        ("owl", "do", "hoot"),
    }
