import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motjuste.progress import SILENT
from motjuste.senses.corpus.folders import files_under
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.prose import MOST_WORDS, UnreadError, sentences_of, split
from motjuste.senses.corpus.texts import Texts, quoted

KEPT = ["The cell divides in two.", "Then it rests a while."]
FILES = {
    "a.txt": "The cell divides\nin two. Then it rests a while.",
    "README": "- The cell divides in two.\n- Then it rests a while.",
    "a.MD": "---\ntitle: not this one\n---\n# Life\nThe *cell* [divides](http://x.y/z) in `two`.\n\n"
    "```py\nnot this one either\n```\n> Then it rests a while.\n<!-- nor any of this -->",
    "a.rst": "Life\n====\n\nThe :term:`cell` **divides** in two.\n\n.. code-block:: py\n\n   not this one\n\n"
    ".. note::\n\n   Then it `rests <http://x.y>`_ a while.\n",
    "a.tex": "\\title{not this one}\n\\begin{document}\\section{Life}\nThe \\emph{cell}~\\cite[p. 3]{a} divides in~two."
    " % not this one\n\\begin{equation*} not this one \\end{equation*}Then it rests $x + y$ a while.\\end{document}",
    "a.html": "<style>not this one here</style><p>The <b>cell</b> divides\n\nin&nbsp;two.</p><![odd]>"
    "<script>if (a < b) not this one</script><li>Then it rests a while.</li>",
    "a.py": '#!/usr/bin/env some thing\n# The cell divides\n# in two.\nx = "not this one # nor this one"\n'
    'def f():\n    """Then it rests a while."""\n',
    "a.c": '#include <not/this one here>\n/* The cell divides\n * in two. */\nchar *x = "// not this one";\n'
    "// Then it rests\n// a while.\n",
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def lemmas(english):
    return lemmas_of(english.view().index)


@pytest.fixture
def texts(tmp_path):
    with Texts.open(tmp_path / "texts.sqlite") as texts:
        yield texts


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_only_the_prose_of_a_file_is_read(tmp_path, name, encoding, ending):
    write(tmp_path, {name: FILES[name].replace("\n", ending).encode(encoding)})
    assert list(sentences_of(tmp_path / name)) == KEPT


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", b"the cell\0divides", "binary"),
        ("a.txt", b"the caf\xe9 is shut", "not in UTF-8"),
        ("a.unheard", b"the cell divides", "of an unknown kind"),
        ("a.js", b"// the cell divides\n" * 60_000, "over 1 MB"),
    ],
    ids=range(4),
)
def test_a_file_that_is_not_read_says_why(tmp_path, name, content, reason):
    with pytest.raises(UnreadError, match=reason):
        sentences_of(write(tmp_path, {name: content}) / name)


@given(st.lists(st.sampled_from(["cell", "Dr.", "ends.", "why?", "\n\n", "é", '"', "- ", "\0"]), max_size=200))
def test_splitting_invents_nothing_and_bounds_each_sentence(parts):
    said = iter(" ".join(parts).split())
    for sentence in split(" ".join(parts)):
        assert len(sentence.split()) <= MOST_WORDS
        assert all(word in said for word in sentence.split())


def test_gitignore_is_followed_as_git_follows_it(tmp_path):
    kept = ["docs/a.txt", "docs/deep/top.txt", "docs/keep.log"]
    left = ["docs/b.log", "docs/build/a.txt", "docs/top.txt", "docs/.hidden/a.txt", ".git/config"]
    rules = {".gitignore": "*.log\nbuild/\n!\n", "docs/.gitignore": "!keep.log\n/top.txt\n"}
    write(tmp_path, dict.fromkeys(kept + left, "") | rules)
    (tmp_path / "docs/loop").symlink_to(tmp_path)
    for root in (tmp_path, tmp_path / "docs"):
        assert list(files_under(root)) == [tmp_path / name for name in kept]
    assert list(files_under(tmp_path / "docs/build")) == [tmp_path / "docs/build/a.txt"]


def test_a_second_run_reads_only_what_changed(tmp_path, texts, lemmas):
    files = {"a.txt": "Geese fly south.", "b.txt": "Mice eat grain.", "c.txt": "Owls hunt mice.", "d.png": b"\0"}
    folder = write(tmp_path / "notes", files)
    first = texts.update([folder], lemmas, SILENT)
    assert (first.read, dict(first.skipped)) == (3, {"binary": [folder / "d.png"]})
    assert [texts.count(quoted(word)) for word in ("goose", "mouse")] == [1, 2]

    status = (folder / "a.txt").stat()
    write(folder, {"a.txt": "Ducks fly south.", "b.txt": "Voles eat seeds too."})
    os.utime(folder / "a.txt", ns=(status.st_atime_ns, status.st_mtime_ns))  # so reading it again would show
    (folder / "c.txt").unlink()
    second = texts.update([folder], lemmas, SILENT)
    assert (second.read, second.unchanged, second.gone, second.skipped) == (1, 1, 1, first.skipped)
    assert [texts.count(quoted(word)) for word in ("goose", "duck", "mouse", "vole")] == [1, 0, 0, 1]


def test_removing_a_path_leaves_what_the_others_brought_and_no_trace(tmp_path, texts, lemmas):
    files = {
        "all/a.txt": "Geese fly south.",
        "all/in/b.txt": "Mice eat grain.",
        "all/.own/c.txt": "Zyzzyvas eat palms.",
    }
    every, inner, hidden = (write(tmp_path, files) / name for name in ("all", "all/in", "all/.own"))
    texts.update([every, inner, hidden], lemmas, SILENT)
    assert len(list(texts.every())) == 3
    texts.remove([inner, hidden])
    assert sorted(texts.every()) == ["goose fly south", "mouse eat grain"]
    assert not any(b"zyzzyva" in file.read_bytes().lower() for file in tmp_path.glob("texts.sqlite*"))
    texts.update([inner], lemmas, SILENT)
    texts.remove([every])
    assert list(texts.every()) == ["mouse eat grain"]


@given(st.text(max_size=30))
def test_a_users_text_is_never_search_syntax(english, tmp_path_factory, text):
    lemmas, file = lemmas_of(english.view().index), tmp_path_factory.getbasetemp() / "syntax.sqlite"
    with Texts.open(file) as texts:
        sentence = f"NOT {text} OR".encode(errors="replace").decode()
        texts.add(file, "", [sentence, "Something else again."], lemmas)
        assert [found.text for found in texts.find(quoted(lemmas.phrase(sentence)), 5)] == [sentence]
