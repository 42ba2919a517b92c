"""Writes sense-tagged sentences in the all-words format that `motjuste eval sense` and other tools read."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from motjuste.senses.evaluation import Item


def write_set(stem: Path, language: str, sentences: Iterable[Sequence[Item]]) -> tuple[Path, Path]:
    """Each sentence is given as its items, in order. Writes STEM.data.xml and STEM.gold.key.txt."""
    corpus = Element("corpus", lang=language, source=stem.name)
    text, answers = SubElement(corpus, "text", id="d000"), []
    for number, items in enumerate(sentences):
        sentence, place = SubElement(text, "sentence", id=f"d000.s{number:03}"), 0
        for position, (context, keys) in enumerate(items):
            _add_words(sentence, context.text[place : context.start])
            name, lemma = f"d000.s{number:03}.t{position:03}", context.lemma.replace(" ", "_")
            SubElement(sentence, "instance", id=name, lemma=lemma, pos=context.pos.upper()).text = context.word
            answers.append(" ".join([name, *sorted(key.replace(" ", "_") for key in keys)]) + "\n")
            place = context.end
        _add_words(sentence, items[-1].context.after)
    files = stem.with_name(f"{stem.name}.data.xml"), stem.with_name(f"{stem.name}.gold.key.txt")
    indent(corpus, "")
    ElementTree(corpus).write(files[0], "utf-8", xml_declaration=True)
    files[1].write_text("".join(answers), encoding="utf-8")
    return files


def _add_words(sentence: Element, text: str) -> None:
    for word in text.split():
        SubElement(sentence, "wf").text = word
