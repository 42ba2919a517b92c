"""Sources coming and going. Most tests use the made-up language xx, whose tiny index is quick to build."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_formats import FLORIDA, LMF, TABLE

from motjuste import Link, Motjuste, MotjusteError, Progress, Viewer
from motjuste.community import packs, teach
from motjuste.network import vectors
from motjuste.sources import downloads, embedding
from motjuste.sources.catalogue import vouched_links
from motjuste.sources.embedding import embed
from motjuste.sources.importing import Choices, import_files
from motjuste.sources.registry import Registry

PLAYER = Viewer("7", "1", "xx")
PACK = "motjuste pack 1\nname: birds\nlanguage: xx\n\nowl :do hoot\nowl :isa bird = 0.5\n\nend\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """With a cache of its own, so that what is left in it can be seen."""
    monkeypatch.setenv("MOTJUSTE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def app(home):
    return Motjuste(home, language="xx")


@pytest.fixture
def registry(app):
    return Registry(app.home, app.store)


@pytest.fixture
def bring(registry, tmp_path):
    def bring(files, language="xx", **choices):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        outcomes, _ = import_files(registry, [tmp_path / name for name in files], Choices(language, **choices))
        return [(outcome.entry.name, outcome.state) for outcome in outcomes]

    return bring


@pytest.fixture
def site():
    """Serves `pages` on loopback. A page in `cut` breaks off once, and a str is a redirect."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page, start = server.pages.get(self.path), int(self.headers.get("Range", "=0").split("=")[1].strip("-"))
            server.starts.append(start)
            self.send_response(404 if page is None else 302 if isinstance(page, str) else 206 if start else 200)
            body = page[start:] if isinstance(page, bytes) else b""
            for name, value in {"Content-Length": len(body), "ETag": '"1"', "Location": page}.items():
                if name != "Location" or isinstance(page, str):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body[: server.cut.pop(self.path, None)])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.cut, server.starts, server.url = {}, {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def kept(home):
    """What holds data, as opposed to locks and the store."""
    return {file for file in home.rglob("*") if file.suffix in (".gz", ".npy", ".bin")}


def test_repeating_changes_nothing_and_editing_replaces(app, bring, home):
    assert bring({"birds.csv": TABLE}) == [("birds", "added")]
    before = kept(home)
    assert bring({"birds.csv": TABLE}) == [("birds", "unchanged")]
    assert bring({"copy.csv.gz": gzip.compress(TABLE.encode())}) == [("birds", "unchanged")]
    assert kept(home) == before
    assert bring({"birds.csv": "word,other\nwren,hedge\n", "other/birds.csv": "word,other\nswift,sky\n"}) == [
        ("birds", "replaced"),
        ("birds-2", "added"),
    ]
    assert app.view().index.terms.all == ["hedge", "sky", "swift", "wren"]
    assert before & kept(home) == kept(home / "cache" / "segments" / "xx")  # the language's own list of words


def test_a_makers_files_are_one_source_and_none_counts_twice(app, bring):
    assert bring({"a": FLORIDA, "b": FLORIDA.replace("OWL", "BAT")}) == [("florida", "added")]
    assert bring({"a": FLORIDA}) == [("florida", "unchanged")]
    assert [link[:3] for link in app.links("bat")] == [("bat", "assoc", "night")]


def test_a_failure_changes_nothing(bring, registry, home):
    with pytest.raises(MotjusteError, match="truncated"):
        bring({"good.csv": TABLE, "cut": FLORIDA.removesuffix("</pre>\n")})
    with pytest.raises(MotjusteError, match="cannot name"):
        bring({"good.csv": TABLE}, name="../outside")
    assert (registry.entries(), kept(home)) == ([], set())


def test_searching_goes_on_and_an_interrupted_build_changes_nothing(app, bring, home):
    bring({"birds.csv": TABLE})
    before, answers = kept(home), []

    class Interrupting(Progress):
        def step(self, task, done):
            if task == "Building the index":
                answers.extend(result.word for result in app.find(":isa bird"))
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Registry(app.home, app.store, Interrupting()).add("more", "xx", [Link("wren", "isa", "bird", 1)], "links")
    assert "owl" in answers and "wren" not in answers
    assert kept(home) == before


def test_private_until_shared_and_removed_exactly(app, bring, registry, home):
    bring({"open.csv": TABLE, "secret.csv": "term,meaning\nzorble,A plan that nobody may hear of\n"})
    with pytest.raises(MotjusteError, match="no network"):
        app.view(PLAYER)
    registry.share("open")
    assert app.find("plan nobody may hear")[0].word == "zorble"
    assert app.view(PLAYER).knows("owl") and not app.view(PLAYER).knows("zorble")
    app.release()
    registry.remove("secret")
    assert not any(b"zorble" in file.read_bytes() or "secret" in str(file.relative_to(home)) for file in kept(home))
    with pytest.raises(MotjusteError, match="The sources are open"):
        registry.remove("open", "secret")
    registry.remove("open")
    assert kept(home) == set()


def test_a_corpus_is_never_shared_or_overwritten(registry):
    registry.add("learned", "xx", [], "corpus")
    with pytest.raises(MotjusteError, match="cannot be shared"):
        registry.share("learned")
    with pytest.raises(MotjusteError, match="another kind"):
        registry.add("learned", "xx", [], "links")


def test_the_commands(run, tmp_path):
    (tmp_path / "birds.csv").write_text(TABLE + "owl,eats,mouse,1\n", encoding="utf-8")
    done = run("import", "--lang", "xx", tmp_path / "birds.csv")
    assert "birds (links, xx): added, 3 links" in done.stdout
    assert "Skipped 1 with an unknown type" in done.stdout and "birds.csv, line 5" in done.stdout
    assert "Princeton" in run("sources").stdout
    assert [each["name"] for each in json.loads(run("sources", "--json").stdout)["sources"]] == ["birds"]
    stats = json.loads(run("stats", "--json", "--lang", "xx").stdout)
    assert (stats["terms"], stats["relations"]) == (5, 3)
    assert run("sources", "remove", "birds").returncode == 0
    assert "no source 'birds'" in run("sources", "remove", "birds").stderr


def test_french(home, bring):
    rows = ["chat,isa,animal", "chat,do,miauler", "chien,isa,animal", "chien,do,aboyer", "connard,isa,animal"]
    rows += ["plage,assoc,dune", "plage,assoc,seau", "sable,assoc,dune", "sable,assoc,seau", "puits,assoc,seau"]
    bring({"mots.csv": "\n".join(rows), "sens.csv": "mot,définition\ngirouette,Flèche qui tourne au vent\n"}, "fr")
    app = Motjuste(home, language="fr")

    def found(query):
        return [result.word for result in app.find(query)]

    assert found("des animaux qui miaulent")[0] == "chat"
    assert found(":isa animal :do aboyer")[0] == "chien"
    assert found("elle tourne avec le vent")[0] == "girouette"
    assert found("sable").index("plage") < found("sable").index("puits")
    assert "connard" not in found("animal")


def test_an_english_glossary_is_found_by_description_and_leaves_no_vector(english, home, bring, registry, run):
    for shelf in ("encoder", "segments/en-english"):
        (home / "cache" / shelf).parent.mkdir(parents=True, exist_ok=True)
        (home / "cache" / shelf).symlink_to((english.home.cache / shelf).resolve(), target_is_directory=True)
    for shard in vectors.local_shards(english.home.cache).glob("shard-*"):
        vectors.write_shard(vectors.local_shards(home / "cache"), vectors.read_shard(shard))
    meaning = "Pressing snooze on an alarm clock again and again"
    known = LMF.replace('"nl"', '"en"').replace("vogel", "owl").replace("dier met veren", "a night owl's bird")
    bring(
        {"ours.csv": f"term,meaning\nzorbling,{meaning}\n", "norms": FLORIDA.replace("OWL", "GEESE"), "w": known}, "en"
    )
    app = Motjuste(home)
    assert [embed(app.view(), app.encoder(), ["ours"]) for _ in range(2)] == [1, 0]
    assert "zorbling" in run("find", "-n", 3, "press snooze on the alarm over and over").stdout
    assert ("night", "florida") in [(link.end, link.source) for link in app.links("goose")]

    def has_vector():
        keys = (vectors.read_shard(shard)["key"].tolist() for shard in vectors.local_shards(home / "cache").iterdir())
        return any(vectors.text_key(f"zorbling: {meaning}") in each for each in keys)

    assert has_vector()
    app.release()
    registry.remove("ours", "florida", "wordnet-lmf")
    assert not has_vector() and not list((home / "cache").glob("*/en-private/*/*.npy"))


def test_a_long_embedding_is_announced_and_takes_new_words_first(english, app, bring, home, monkeypatch, run):
    bring({"old.csv": "term,meaning\nowl,a bird\n", "new.csv": "term,meaning\nowl,a late riser\nzorble,a plan\n"})
    monkeypatch.setattr(embedding, "TEXTS_A_MINUTE", 1)
    progress, notes = Progress(), []
    progress.note = notes.append
    embed(app.view(), english.encoder(), ["new"], progress)
    (shard,) = vectors.local_shards(home / "cache").iterdir()
    expected = list(map(vectors.text_key, ["zorble: a plan", "owl: a late riser"]))
    assert vectors.read_shard(shard)["key"].tolist() == expected and "about 2 minutes" in notes[0]
    assert "needs the encoder" in run("sources", "embed", "--low-memory").stderr


def test_a_download_takes_the_newest_dump_and_resumes(app, registry, site, home):
    name = "-LEXICALNET-JEUXDEMOTS-FR-NOHTML.txt.zip"
    site.pages = {"/dumps/": f'<a href="12312019{name}"><a href="01052020{name}">'.encode()}
    site.pages[f"/dumps/01052020{name}"] = gzip.compress(TABLE.encode())
    site.cut[f"/dumps/01052020{name}"] = 40
    with pytest.raises(MotjusteError, match="broke off"):
        downloads.download(registry, "jeuxdemots", Choices("xx"), f"{site.url}/dumps/")
    assert registry.entries() == []
    (outcome,) = downloads.download(registry, "jeuxdemots", Choices("xx"), f"{site.url}/dumps/")
    assert (outcome.entry.name, outcome.entry.links, site.starts[-1]) == ("jeuxdemots", 3, 40)
    assert not list((home / "cache" / "downloads").iterdir())


def test_bad_addresses(site, tmp_path):
    (tmp_path / "birds.txt").write_text(PACK)
    local = (tmp_path / "birds.txt").as_uri()
    site.pages = {"/big": b" " * (packs.LARGEST + 1), "/local": local, "/page": b"<html>"}
    site.cut["/big"] = 0
    causes = {"/big": "over the limit", "/local": "could not be fetched", "/page": "not a pack", "/none": "404"}
    for address, cause in {local: "not an http", **{site.url + path: cause for path, cause in causes.items()}}.items():
        with pytest.raises(MotjusteError, match=cause):
            packs.read(address)


def test_a_pack_is_added_updated_and_removed(app, registry, site, tmp_path):
    site.pages["/birds.txt"] = PACK.encode()
    assert packs.add(registry, f"{site.url}/birds.txt")[1]
    assert app.find(":do hoot")[0].word == "owl"
    assert [changed for _, changed in packs.update(registry)] == [False]
    (tmp_path / "birds.txt").write_text(PACK.replace("hoot", "lie"))
    with pytest.raises(MotjusteError, match="from elsewhere"):
        packs.add(registry, str(tmp_path / "birds.txt"))
    site.pages["/birds.txt"] = PACK.encode()[:-8]
    with pytest.raises(MotjusteError, match="truncated"):
        packs.update(registry)
    site.pages["/birds.txt"] = PACK.replace("hoot", "screech").encode()
    assert [changed for _, changed in packs.update(registry, ["birds"])] == [True]
    assert [link.end for link in app.links("owl")] == ["screech", "bird"]
    registry.remove("birds", kind="pack")
    assert registry.entries() == []


def test_a_packs_links_count_as_taught_until_they_are_denied(app, registry):
    registry.add("birds", "xx", [Link("owl", "do", "hoot", 1)], "pack")
    assert [link[:3] for link in vouched_links(app.view(), ["hoot", "moo"])] == [("owl", "do", "hoot")]
    teach(app.view(), "owl", "do", "hoot", false=True)
    assert vouched_links(app.view(), ["hoot"]) == []


def test_export_holds_only_what_was_taught_in_that_scope(app, bring, registry, run):
    bring({"birds.csv": TABLE})
    teach(app.view(), "wren", "isa", "bird")
    teach(app.view(), "owl", "do", "hoot")
    refusal = run("pack", "export", "--lang", "xx").stderr
    assert "nothing to export" in refusal and "--mine" in refusal
    expected = "motjuste pack 1\nname: community\nlanguage: xx\n\nowl :do hoot\nwren :isa bird\n\nend\n"
    assert run("pack", "export", "--lang", "xx", "--mine").stdout == expected


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (":do", ":eats", 5, "unknown type"),
        ("0.5", "7", 6, "not a number from"),
        ("0.5", "nan", 6, "not a number from"),
        (" = 0.5", " 0.5", 6, "any weight comes after"),
        (":isa bird", ":do hoot", 6, "duplicate"),
        ("hoot", "hoot :isa bird", 5, "one link"),
        ("hoot", "\x1b[2Jhoot", 5, "printable"),
        ("birds", "../birds", 2, "a name has only"),
        ("language: xx", "", 1, "no language"),
        ("pack 1", "pack 2", 1, "newer"),
    ],
)
def test_a_bad_pack(old, new, line, cause):
    (problem,) = packs.parse(PACK.replace(old, new))[1]
    assert problem.line == line and cause in problem.message


@given(st.lists(st.builds(Link, st.text(max_size=9), st.just("isa"), st.text("ab :=#.1\n"), st.floats(-2, 2))))
def test_whatever_was_taught_makes_a_pack_that_reads_back(links):
    pack = packs.packed("any", "en", [*links, Link("name", "do", "end", 1)])
    assert packs.parse(str(pack).replace("\n", "\r\n")) == (pack, [])
    assert {link[:3] for link in pack.links} - {link[:3] for link in links} == {("name", "do", "end")}


def test_check(run, tmp_path):
    assert "No problems" in run("check", Path(packs.SHIPPED)).stdout
    (tmp_path / "fowl.txt").write_text(PACK.replace("owl :do", "wren :do"))
    done = run("check", tmp_path / "fowl.txt")
    assert done.returncode and "should be called birds.txt" in done.stdout and "not sorted" in done.stdout
