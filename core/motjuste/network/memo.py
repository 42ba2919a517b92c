"""Remembering what is worked out from an index, for no longer than the index lives."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from motjuste.network.index import Index

Rest = ParamSpec("Rest")
Value = TypeVar("Value")


def per_index(work: Callable[Concatenate[Index, Rest], Value]) -> Callable[Concatenate[Index, Rest], Value]:
    """As `cache`, which would keep an old index in memory, and a removed source's on disk."""
    known = WeakKeyDictionary[Index, dict[object, Value]]()

    @wraps(work)
    def remembered(index: Index, /, *rest: Rest.args, **named: Rest.kwargs) -> Value:
        values, key = known.setdefault(index, {}), (rest, *named.items())
        if key not in values:
            values[key] = work(index, *rest, **named)
        return values[key]

    return remembered
