"""ExRetriever's query language (Cuadros, Padró and Rigau 2006): one strategy gives a query for each sense."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, NoReturn

from motjuste.errors import QueryError
from motjuste.network.index import Index
from motjuste.network.records import PARTS_OF_SPEECH
from motjuste.network.relations import RELATIONS
from motjuste.senses.corpus.lemmas import lemmas_of
from motjuste.senses.corpus.relatives import Described, unshared
from motjuste.senses.corpus.texts import quoted

_MONOSEMOUS = "or(nrel(1,syns,hypo,hype))"
_POLYSEMOUS = "or(rel(syns,hypo,hype) not nrel(1,syns,hypo,hype))"
STRATEGIES = {
    "A": _MONOSEMOUS,
    "B": _POLYSEMOUS,
    "C": f"(word and {_POLYSEMOUS}) or {_MONOSEMOUS}",
    "Meaning1": "Glos(or,and,noempty) or or(nrel(1,syns)) or or(nrel(1,hypo))",
}
LONGEST_STRATEGY, DEEPEST = 500, 8
_RELATIONS = {name: name for name in (*RELATIONS, "similar", "family", "domain", "entails")} | {
    "syns": "syn",
    "hype": "isa",
    "hyper": "isa",
}
_TOKEN = re.compile(r'"[^"]*"|[\w\'#-]+|\S')
_SENSE = re.compile(r"(.+)#([nvar])#(\d{1,3})")


class Formula(NamedTuple):
    operator: str  # and, or, or not, which takes its later operands from its first
    operands: tuple["Formula | str", ...] = ()

    def __str__(self) -> str:
        return self._written(str, str)

    def search(self) -> str:
        """In FTS5's syntax."""
        return self._written(quoted, str.upper)

    def words(self, wanted: bool = True) -> Iterator[str]:
        """Those that it looks for, or else those that it shuns."""
        for place, operand in enumerate(self.operands):
            sign = wanted != (self.operator == "not" and place > 0)
            yield from operand.words(sign) if isinstance(operand, Formula) else [operand] * sign

    def keeping(self, is_kept: Callable[[str], bool]) -> "Formula":
        """Less the other words that it looks for, and whatever cannot hold without them."""
        operands = []
        for place, operand in enumerate(self.operands):
            is_shunned = self.operator == "not" and place > 0
            test = bool if is_shunned else is_kept
            kept = operand.keeping(test) if isinstance(operand, Formula) else operand * test(operand)
            if kept.operands if isinstance(kept, Formula) else kept:
                operands.append(kept)
            elif self.operator != "or" and not is_shunned:
                return Formula("or")
        if len(operands) == 1 and isinstance(operands[0], Formula):
            return operands[0]
        return Formula(self.operator, tuple(dict.fromkeys(operands)) if self.operator != "not" else tuple(operands))

    def _written(self, word: Callable[[str], str], operator: Callable[[str], str]) -> str:
        def written(operand: Formula | str) -> str:
            if isinstance(operand, str):
                return word(operand)
            inner = operand._written(word, operator)
            return f"({inner})" if len(operand.operands) > 1 else inner

        return f" {operator(self.operator)} ".join(map(written, self.operands))


def sense_queries(strategy: str, senses: Sequence[Described]) -> list[Formula]:
    """`strategy` is one of STRATEGIES, or is written out. No word but the senses' own is in two queries."""
    text = next((text for name, text in STRATEGIES.items() if name.lower() == strategy.strip().lower()), strategy)
    if len(text) > LONGEST_STRATEGY:
        raise QueryError(f"A strategy may have {LONGEST_STRATEGY} characters at most.")
    readers = [_Reader(text, sense) for sense in senses]
    formulas = [reader.read() for reader in readers]
    owned = unshared([list(formula.words()) for formula in formulas])
    return [
        formula.keeping({*own, *reader.constants}.__contains__)
        for formula, own, reader in zip(formulas, owned, readers, strict=True)
    ]


class _Reader:
    """Reads a strategy for one sense. `and` and `not` bind more tightly than `or`."""

    def __init__(self, text: str, sense: Described) -> None:
        self._tokens, self._sense, self._depth = list[str](_TOKEN.findall(text))[::-1], sense, 0
        self.constants = {sense.word}  # these are meant for every sense, so they are not removed as shared

    def read(self) -> Formula:
        formula = self._either()
        return self._refuse("and, or or not") if self._tokens else formula

    def _either(self) -> Formula:
        operands = [self._both()]
        while self._took("or"):
            operands.append(self._both())
        return Formula("or", tuple(operands))

    def _both(self) -> Formula:
        wanted, shunned = [self._operand()], list[Formula | str]()
        while operator := self._took("and", "not"):
            (shunned if operator == "not" or self._took("not") else wanted).append(self._operand())
        return Formula("not", (Formula("and", tuple(wanted)), *shunned))

    def _operand(self) -> Formula | str:
        if opening := self._took("(", "{"):
            self._depth += 1
            if self._depth > DEEPEST:
                raise QueryError(f"Brackets may go {DEEPEST} deep at most.")
            inner = self._either()
            self._depth -= 1
            self._need(")" if opening == "(" else "}")
            return inner
        if operator := self._took("or", "and"):
            self._need("(")
            words = self._words()
            self._need(")")
            return Formula(operator, tuple(words))
        if self._took("glos"):
            return self._gloss()
        return Formula("or", tuple(self._list()))

    def _gloss(self) -> Formula:
        self._need("(")
        sense = self._subject()
        inner, _, outer = self._need("or", "and"), self._need(","), self._need("or", "and")
        only_content = self._took(",") and self._need("noempty")
        self._need(")")
        return Formula(outer, (self._sense.word, Formula(inner, tuple(sense.gloss_words(not only_content)))))

    def _words(self) -> list[str]:
        """Lists joined by commas, and less those that follow `not`."""
        words = self._list()
        while joint := self._took(",", "not"):
            others = self._list()
            words = words + others if joint == "," else [word for word in words if word not in others]
        return words

    def _list(self) -> list[str]:
        if function := self._took("rel", "nrel"):
            self._need("(")
            most_senses = None
            if function == "nrel":
                most_senses = int(self._matching(r"[1-9][0-9]?", "the most senses that a relative may have"))
                self._need(",")
            sense, relations = self._subject(), [self._need(*_RELATIONS)]
            while self._took(","):
                relations.append(self._need(*_RELATIONS))
            self._need(")")
            return sense.relatives([_RELATIONS[name] for name in relations], most_senses)
        if self._took("word"):
            return [self._sense.word]
        if self._tokens and _SENSE.fullmatch(self._tokens[-1]):
            return _named(self._sense.index, self._tokens.pop()).relatives(["syn"])
        text = self._matching(r'"[^"]*\w[^"]*"', 'word, rel(...), nrel(...), Glos(...) or a "phrase" in quotes')
        self.constants.add(phrase := lemmas_of(self._sense.index).phrase(text))
        return [phrase]

    def _subject(self) -> Described:
        """The sense at hand, unless another is named."""
        if not (self._tokens and _SENSE.fullmatch(self._tokens[-1])):
            return self._sense
        sense = _named(self._sense.index, self._tokens.pop())
        self._need(",")
        return sense

    def _took(self, *options: str) -> str:
        return self._tokens.pop().lower() if self._tokens and self._tokens[-1].lower() in options else ""

    def _need(self, *options: str) -> str:
        return self._took(*options) or self._refuse(options[0] if len(options) == 1 else f"one of {' '.join(options)}")

    def _matching(self, pattern: str, name: str) -> str:
        return self._tokens.pop() if self._tokens and re.fullmatch(pattern, self._tokens[-1]) else self._refuse(name)

    def _refuse(self, wanted: str) -> NoReturn:
        found = f"has {self._tokens[-1][:40]}" if self._tokens else "ends"
        raise QueryError(f"The strategy {found} where it needs {wanted}. Named ones: {', '.join(STRATEGIES)}.")


def _named(index: Index, name: str) -> Described:
    word, letter, number = name.rsplit("#", 2)
    pos, term = PARTS_OF_SPEECH["nvar".index(letter)], index.term(word.replace("_", " "))
    senses = [Described(index, row) for row in ([] if term is None else index.senses_of(term))]
    fitting = [each for each in senses if (each.sense.pos, each.sense.number) == (pos, int(number))]
    if not fitting:
        raise QueryError(f"There is no sense {name[:60]}.")
    return max(fitting, key=lambda each: bool(each.sense.wordnet_key))
