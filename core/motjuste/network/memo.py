"""Remembering what is worked out from an index, for no longer than the index lives."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from motjuste.network.index import Index

Rest = ParamSpec("Rest")
Value = TypeVar("Value")


def per_index(
    work: Callable[Concatenate[Index, Rest], Value], most: int = 256
) -> Callable[Concatenate[Index, Rest], Value]:
    """As `lru_cache`, which would keep an old index in memory, and a removed source's on disk."""
    known = WeakKeyDictionary[Index, dict[object, Value]]()

    @wraps(work)
    def remembered(index: Index, /, *rest: Rest.args, **named: Rest.kwargs) -> Value:
        values, key = known.setdefault(index, {}), (rest, *named.items())
        try:
            return values[key]
        except KeyError:
            if len(values) >= most:
                values.clear()
            value = values[key] = work(index, *rest, **named)
            return value

    return remembered
