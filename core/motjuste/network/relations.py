"""The types of link. `start :type end` describes `start`: lion :do roar."""

from typing import NamedTuple

from motjuste.errors import QueryError


class Relation(NamedTuple):
    label: str
    wording: str  # a typed clue put into words
    inverse: str = ""


ASSOCIATION = "assoc"
RELATIONS = {
    "isa": Relation("is a kind of", "a kind of {}", "hypo"),
    "hypo": Relation("has the kind", "a general class that includes {}", "isa"),
    "syn": Relation("means the same as", "{}", "syn"),
    "anto": Relation("is the opposite of", "the opposite of {}", "anto"),
    "subst": Relation("is made of", "made of {}"),
    "loc": Relation("is found in", "found in {}", "locfor"),
    "locfor": Relation("is a place for", "a place where you find {}", "loc"),
    "carac": Relation("is typically", "that is {}"),
    "part": Relation("has the part", "that has {}", "partof"),
    "partof": Relation("is part of", "part of {}", "part"),
    "do": Relation("can", "that can {}"),
    "patientof": Relation("is something you", "something that you {}"),
    "cause": Relation("causes", "that causes {}", "hascause"),
    "hascause": Relation("is caused by", "caused by {}", "cause"),
    "use": Relation("is used for", "used for {}"),
    ASSOCIATION: Relation("brings to mind", "{}", ASSOCIATION),
}


def relation_named(name: str) -> str:
    """`isa` for `:isa` or `ISA`."""
    bare = name.strip().removeprefix(":").lower()
    if bare not in RELATIONS:
        raise QueryError(f"There is no type :{bare}. The types are {' '.join(':' + known for known in RELATIONS)}.")
    return bare
