"""A cache for pure functions of an immutable value that most commands leave as it is."""

import weakref
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_MOST_RESULTS = 8  # for one subject


def memoized(function: Function) -> Function:
    """Keep results for as long as the first argument lives, by the values of the others.

    The function must read nothing but its arguments, and its result must not hold the first.
    """
    kept: dict[int, tuple[object, dict[Hashable, Any]]] = {}

    @wraps(function)
    def recall(subject: object, *others: Hashable) -> Any:
        if (entry := kept.get(key := id(subject))) is None:
            entry = kept[key] = weakref.ref(subject, lambda _: kept.pop(key, None)), {}
        results = entry[1]
        if (result := results.get(others)) is None:
            if len(results) >= _MOST_RESULTS:
                results.clear()
            result = results[others] = function(subject, *others)
        return result

    return cast("Function", recall)
