"""What an English description says in plain words besides the meaning: framing, remembered form and contrast."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from motjuste.finding.forms import Form, Kind
from motjuste.text.words import content_words

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
COUNTS = {name: str(count) for count, name in enumerate(_NUMBERS.split(), 1)} | {str(n): str(n) for n in range(1, 41)}
PARTS = {"noun": "noun", "verb": "verb", "adj": "adj", "adjective": "adj", "adv": "adv", "adverb": "adv"}
PARTS |= {"phrase": "phrase"}
_REGISTERS = {
    "fancier": "fanc(?:y|ier)|posh(?:er)?|big(?:ger)?|long(?:er)?|smart(?:er)?|(?:more )?(?:formal|elegant|literary"
    "|sophisticated|poetic|learned|academic|pretentious)",
    "technical": "(?:more )?(?:technical|medical|scientific|legal|proper|official|clinical)",
    "plainer": "simpler?|plain(?:er)?|short(?:er)?|eas(?:y|ier)|everyday|(?:more )?common",
    "informal": "(?:more )?(?:informal|casual|colloquial|slangy?)",
    "dated": "old|old[- ]fashioned|archaic|dated|old[- ]timey",
    "british": "british|uk",
    "american": "american|us",
    "": "another|other|better|different|nicer?|good|single|one|specific|special|right|exact|english",
}

# Pieces of the rules below.
_HEDGE = r"(?:(?:and|but|i think|i believe|i'm sure|pretty sure|maybe|perhaps|probably|possibly|i know),? ){0,5}"
_IT = r"(?:(?:it|the word|the name|word|which|that)(?:'s| is| has| was)? |its )?(?:might |may |could )?"
_OPEN, _CLOSE = r"(?:^|(?<=[,;.(:?!-])|(?<=[,;.:?!-] ))", r"(?= ?(?:[,;.)?!]|$)| (?:and|but|or|i think|maybe)\b| - )"
_SURE = r"(?:,? (?:i think|i believe|maybe|perhaps|or something|or so|or similar)\b)?"
_QUOTE, _COUNT = "[\"'“”‘]?", "|".join(sorted(COUNTS, key=len, reverse=True))
_LETTERS = rf"(?:an? (?=\S)|the letters? |letter )?{_QUOTE}-?(?P<x>[^\W\d_]+)-?{_QUOTE}(?: sound)?"
_X = rf"{_QUOTE}(?P<x>[^\W\d_][\w'-]*?(?: [\w'-]+?)??){_QUOTE}"
_ARTICLE = r"(?:(?:what(?:'s| is)?|whats|is there|there's|i need|i want|looking for) )?(?:an? |the |that |some )?"
_NAME = "(?:(?:word|term|name|expression) (?:for|than|meaning)|way (?:to say|of saying))"
_FRAMES = [
    r"(?:(?:um+|uh+|ugh|argh|hmm+)[,!.]* |(?:ok|okay|hey|help|please)[,!.]+ )+",
    r"(?:i (?:can't|cannot|don't) (?:remember|think of|recall)|i forg[eo]t|i'm looking for|i am looking for) ",
    r"what(?:'s|s| is| are) (?:it|that|they|those) called,? ?(?:when |where |if )?",
    r"what (?:do|would|did|d') ?(?:you|u|we|they|people) call (?:it |that )?(?:when |where |if )?",
    r"how (?:do|would) (?:you|i) (?:say|describe) ",
    rf"{_ARTICLE}(?:word|term|name)(?: i want| i need| is| used)? "
    r"(?:for(?: when)?|(?:that|which) (?:means|describes)|meaning|to describe|describing|when|where) ",
    r"you know,? (?:when |like )?",
    r"(?:it )?means ",
]
_FRAMING = re.compile(
    rf"^(?:{'|'.join(_FRAMES)})+|[,;.]? ?\b(?:what(?:'s|s| is) (?:the word|(?:it|that) called)(?: for (?:it|that))?"
    r"|(?:it's )?on the tip of my tongue|is called what)\W*$",
    re.IGNORECASE,
)
_RUDE = re.compile(
    r"\b(?:(?:vulgar|rude|obscene|offensive|derogatory|crude|dirty|racist|insulting|taboo|profane|coarse|swear|curse"
    r"|cuss)(?:ing)?[ -]?(?:words?|terms?|names?|slang|way)|(?:racial|ethnic|a|homophobic) slurs?\b(?! (?:his|her|in))"
    r"|slurs? for|expletive|profanity for|obscenity for)\b|\(vulgar\)|, vulgar$",
    re.IGNORECASE,
)
_NOT_LETTERS = frozenset(["a", "an", "the", "you", "me", "us", "it", "him", "her", "one", "two", "war", "tie", "egg"])


@dataclass
class Phrasing:
    description: str
    forms: list[Form] = field(default_factory=list)
    clues: list[tuple[str, str]] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    pos: str = ""
    register: str = ""
    wants_rude: bool = False


Rule = Callable[[Phrasing, re.Match[str]], str]  # returns what stays in the description
_RULES: list[tuple[re.Pattern[str], Rule]] = []


def read_phrasing(text: str) -> Phrasing:
    phrasing = Phrasing(text, wants_rude=bool(_RUDE.search(text)))
    for pattern, rule in _RULES:
        text = _tidy(pattern.sub(lambda match, rule=rule: rule(phrasing, match), text))  # type: ignore[misc]
    unframed = _tidy(_FRAMING.sub("", text))
    phrasing.description = unframed if content_words(unframed) else text
    if not content_words(re.sub(r"(?i)\bwords?\b", "", text)) and (phrasing.forms or phrasing.clues):
        phrasing.description = ""
    return phrasing


def _tidy(text: str) -> str:
    text = re.sub(r"(?: ?[,;])+", ",", " ".join(re.sub(r"\([ ,;]*\)", "", text).split()))
    return re.sub(r"(?: -)+$", "", text.strip(" ,;")).strip(" ,;")


def _rule(pattern: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES.append((re.compile(pattern, re.IGNORECASE), rule))
        return rule

    return register


def _opens_clause(match: re.Match[str]) -> bool:
    return not re.search(r"\w ?$", match.string[: match.start()]) or bool(re.match(r"(?i)it |i |and |word", match[0]))


@_rule(
    rf"\b{_HEDGE}{_IT}(?P<verb>(?:start|begin|beginn|end|finish)(?:e?s|ing)? (?:with|in|w/)) {_LETTERS}{_SURE}(?!\w)"
)
def _edge(phrasing: Phrasing, match: re.Match[str]) -> str:
    letters, verb = match["x"].lower(), match["verb"].lower()
    marked = re.search("[-\"'“‘]" + letters + "|" + letters + "-|letter", match[0].lower())
    last = re.match(_CLOSE, match.string[match.end() :])
    # `a story that ends in tragedy` and `begins with a bang` are descriptions.
    fragment = len(letters) <= (5 if _opens_clause(match) else 3) and not re.search(
        rf"\ban? {letters}\w*..", match[0] + " "
    )
    is_suffix = re.fullmatch("[ts]ion|ology|phobia|ment|ness|[ai]ble|ious|[ae]nce|itis|cracy|cide|ette|esque", letters)
    if not (marked or is_suffix or (len(letters) == 1 and (last or letters != "a")) or (last and fragment)):
        return match[0]
    if letters in _NOT_LETTERS and len(letters) > 1 and not marked:
        return match[0]
    phrasing.forms.append(Form("ends" if verb.startswith(("end", "fin")) else "starts", letters))
    return ","


@_rule(rf"\b{_HEDGE}(?P<edge>first|last) letter(?: is|:)? {_LETTERS}{_SURE}{_CLOSE}")
def _edge_letter(phrasing: Phrasing, match: re.Match[str]) -> str:
    if len(match["x"]) > 1:
        return match[0]
    phrasing.forms.append(Form("starts" if match["edge"].lower() == "first" else "ends", match["x"].lower()))
    return ","


@_rule(rf"{_OPEN}{_HEDGE}{_IT}has {_LETTERS} in (?:it|the middle)(?: somewhere)?{_SURE}{_CLOSE}")
def _middle(phrasing: Phrasing, match: re.Match[str]) -> str:
    if len(match["x"]) > 2 and not re.search("[\"'“‘]", match[0]):
        return match[0]
    phrasing.forms.append(Form("contains", match["x"].lower()))
    return ","


@_rule(
    rf"\b{_HEDGE}{_IT}(?:(?P<rhymes>rhym(?:es|ing) with)|sounds? (?:a bit |a little |kind of |kinda |sort of |vaguely"
    rf" |something )?like) {_X}{_SURE}{_CLOSE}"
)
def _sound(phrasing: Phrasing, match: re.Match[str]) -> str:
    # `a bird that sounds like a cat` is a description.
    described = re.match("(?i)(an?|the|some(one|thing)) ", match["x"]) or re.match("(?i)that|which", match[0])
    if not match["rhymes"] and described and not re.search(r"(?i)\bword $", match.string[: match.start()]):
        return match[0]
    kind: Kind = "rhymes" if match["rhymes"] else "sounds"
    phrasing.forms.append(Form(kind, match["x"].lower()))
    phrasing.excluded.append(match["x"].lower())
    return ","


@_rule(
    rf"\b{_HEDGE}{_IT}(?:has |with |an? )?(?:about |around |like )?(?P<count>{_COUNT})(?: or (?:{_COUNT}))?[ -]"
    rf"(?P<unit>syllable|letter|word)(?:s?(?: long)?{_SURE}{_CLOSE}|s? (?P<word>word)\b)"
)
def _count(phrasing: Phrasing, match: re.Match[str]) -> str:
    units: dict[str, Kind] = {"syllable": "syllables", "letter": "letters", "word": "words"}
    # `a poem of seventeen syllables` and `two words that sound alike` are descriptions.
    before = match.string[: match.start()]
    described = re.search(r"(?i)\b(of|in|on|between|from|into|by|only|than|joining|using) $", before)
    if described or (not match["word"] and not _opens_clause(match) and re.match("(?i)with|has|that|which", match[0])):
        return match[0]
    if match["unit"].lower() == "word" and not _opens_clause(match):
        return match[0]
    phrasing.forms.append(Form(units[match["unit"].lower()], COUNTS[match["count"].lower()]))
    return "word" if match["word"] else ","


@_rule(
    rf"(?:{_OPEN}{_HEDGE}(?:{_IT}|as |i need |need )(?:an? |the )?|\b(?:it'?s|it is) an? )"
    rf"(?P<pos>noun|verb|adjective|adverb|adj|adv)(?: form)?{_SURE}{_CLOSE}:?"
    rf"|^{_ARTICLE}(?P<first>noun|verb|adjective|adverb)(?::| for(?: when)?| meaning| that means| describing) "
)
def _part_of_speech(phrasing: Phrasing, match: re.Match[str]) -> str:
    if match[0] == match.string:
        return match[0]
    phrasing.pos = PARTS[(match["pos"] or match["first"]).lower()]
    return ","


@_rule(
    rf"^{_ARTICLE}(?:(?P<register>{'|'.join(_REGISTERS.values())}) "
    rf"(?:{_NAME}|synonym (?:for|of))"
    rf"|synonyms? (?:for|of)|(?P<slang>slang) for) (?P<rest>.+)"
)
def _other_word(phrasing: Phrasing, match: re.Match[str]) -> str:
    asked, rest = match["register"] or match["slang"] or "", match["rest"].strip("\"'“”‘?. ")
    phrasing.register = next((name for name, words in _REGISTERS.items() if re.fullmatch(f"(?i){words}", asked)), "")
    word, _, more = rest.partition(",")
    if len(content_words(word)) != 1 or len(word.split()) > 2:
        return rest
    phrasing.clues.append(("syn", content_words(word)[0]))
    return more


@_rule(
    rf"{_OPEN}{_ARTICLE}(?:word (?:for|meaning|that means) (?:the )?)?(?:exact |direct )?(?:opposite|antonym|reverse)"
    rf" (?:word )?(?:of|to|for) (?:being |an? |the |to )?{_X}(?={_CLOSE}| (?:when|as|in|for|like)\b)"
    rf"|^not (?P<bare>[\w-]+)$"
)
def _opposite(phrasing: Phrasing, match: re.Match[str]) -> str:
    phrasing.clues.append(("anto", (match["x"] or match["bare"]).lower()))
    return match[0] if match["bare"] else ","


@_rule(
    rf"(?:{_OPEN}|\b(?=but |it'?s |and ))(?:but |and )?(?:it'?s |it is )?(?:not|isn't) "
    r"(?:quite |exactly |just |the word )?"
    rf"(?:an? )?{_QUOTE}(?P<x>[\w-]+?){_QUOTE}(?: n?or (?P<y>[\w-]+))?(?: exactly| though)?{_CLOSE}"
)
def _rejected(phrasing: Phrasing, match: re.Match[str]) -> str:
    phrasing.excluded += [word.lower() for word in (match["x"], match["y"]) if word]
    return match[0]  # a near miss still says much about the meaning
