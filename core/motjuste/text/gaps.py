"""A gap in a sentence, and the description that stands in it."""

import re
from functools import cache

from motjuste.text.descriptions import Description, Readings
from motjuste.text.fitting import article_for
from motjuste.text.grammar import DETERMINERS, is_past, lead, likely_parts, tag_among
from motjuste.text.morphology import BASE, inflect
from motjuste.text.sentences import sentence_span
from motjuste.text.words import content_words, words

MOST_TOPIC_WORDS = 8
WORDING = 3.0  # log-odds, for a description that is worded as the gap allows


class Gap:
    """Only in English does it tell a part of speech or a form."""

    def __init__(self, before: str, description: str, after: str, readings: Readings, language: str = "en") -> None:
        first, last = sentence_span(f"{before} {after}", len(before), len(before))
        self._earlier, self._before, self._after = before, before[first:], after[: max(0, last - len(before) - 1)]
        self._readings, self._language = cache(readings), language
        self._said = Description(description, self._readings)
        self._leading = self._without_adjectives(self._before)
        self._lead = lead(self._leading)
        # With no sentence around it, `putting things off` asks for the word as a dictionary lists it.
        self._is_in_sentence = language == "en" and bool(words(self._before))

    def parts_of_speech(self) -> dict[str, float]:
        """Log-odds for each."""
        if not self._is_in_sentence:
            return {}
        odds = likely_parts(self._leading)
        if self._is_gerund():
            # `of lying under oath` may as well be `of perjury`.
            own = {"verb": WORDING / 3 if self._lead == "preposition" else WORDING}
        elif self._wants_adverb():
            own = {"adv": WORDING + odds.get("verb", 0) / 2, "adj": WORDING / 2}
        elif self._wants_finite_verb():
            own = {"verb": WORDING}
        else:
            is_noun = self._said.part_of_speech() == "noun" and self._lead not in DETERMINERS
            own = {"noun": WORDING / 2} if is_noun else {}
        return {pos: odds.get(pos, 0) + own.get(pos, 0) for pos in odds | own}

    def topic(self) -> list[str]:
        """The nearest words of the sentence."""
        left, right = (content_words(side, self._language) for side in (self._before, self._after))
        return left[-MOST_TOPIC_WORDS // 2 :] + right[: MOST_TOPIC_WORDS // 2]

    def recast(self, word: str, pos: str) -> tuple[str, str]:
        """Its relative in the part of speech that the gap is sure to want: `camp` for `camping` in `we ??slept out`."""
        if self._is_in_sentence and pos == "adj" and self._wants_adverb():
            wanted, forms = "adv", [word + "ly", word + "ally", word[:-1] + "y", word[:-1] + "ily"]
        elif self._is_in_sentence and pos in ("noun", "adj") and self._wants_finite_verb():
            wanted, forms = "verb", [word]
        else:
            return word, pos
        return next((each for form in forms for each in self._readings(form) if each[1] == wanted), (word, pos))

    def fitted(self, word: str, pos: str) -> str:
        """The word in the form that the sentence calls for."""
        if self._language != "en" or word[:1].isupper():
            return word
        if pos == "noun":
            is_said_plural = self._said.is_plural() and self._lead != "one" and not self._is_gerund()
            return inflect(word, pos, "NNS" if self._lead == "many" or is_said_plural else BASE)
        if not self._is_in_sentence:
            return word
        if pos in ("adj", "adv") and self._lead != "degree":
            has_degree = any(lemma != word and part == pos for lemma, part in self._readings(word))  # `worst`
            return word if has_degree else inflect(word, pos, self._said.degree(pos))
        return inflect(word, pos, self._verb_tag())

    def opening(self, form: str, pos: str, gloss: str) -> str:
        """The description's own `a` or `to`, where the sentence needs it: `he is ??a person who…` gives `a miser`."""
        said = self._said.words[:1] if self._is_in_sentence else []
        if said == ["to"] and pos == "verb" and self._lead in ("", "object"):
            return "to "
        is_countable = pos == "noun" and form.islower() and bool(re.match(r"an? |some(?:one|body)", gloss))
        has_own_article = said in (["a"], ["an"]) and self._lead not in DETERMINERS
        return f"{article_for(form)} " if has_own_article and is_countable else ""

    def _is_gerund(self) -> bool:
        return "VBG" in self._said.verb_tags and self._lead in ("be", "keep", "preposition")

    def _wants_finite_verb(self) -> bool:
        is_finite = self._said.verb_tags & {"VBD", "VBZ"} and self._said.part_of_speech() and not self._said.is_plural()
        return bool(is_finite) and self._lead in ("", "he", "they", "have")

    def _wants_adverb(self) -> bool:
        return self._said.part_of_speech() == "adv" and self._lead in ("", "he", "they", "modal", "object")

    def _without_adjectives(self, before: str) -> str:
        """Ends at the determiner, if only adjectives follow it: `three old`."""
        rest = before
        while (last := re.search(r"[\w-]+[ ,]+\Z", rest)) and not lead(rest):
            if [pos for _, pos in self._readings(last[0].strip(" ,"))][:1] != ["adj"]:
                break
            rest = rest[: last.start()]
        return rest if lead(rest) in DETERMINERS else before

    def _verb_tag(self) -> str:
        said = self._said.verb_tags
        match self._lead:
            case "modal":
                return BASE
            case "to":
                return "VBG" if "VBG" in said else BASE
            case "be":
                return "VBG" if "VBG" in said else "VBN"
            case "have":
                return "VBN"
            case "preposition" | "keep":
                return "VBG"
            case "he" | "they" if not said & {"VBD", "VBN", "VBZ"}:
                # `I really hate` is in the tense that it means, whatever came before; `she take` is in none.
                is_as_meant = self._lead == "they" and BASE in said
                if is_past(self._before if is_as_meant else self._earlier):
                    return "VBD"
                return "VBZ" if self._lead == "he" else BASE
        return tag_among(said, self._earlier)
