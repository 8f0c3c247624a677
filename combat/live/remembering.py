"""A cache for small macros that are drawn over and over with the same arguments."""

import marshal
from collections.abc import Callable
from functools import lru_cache
from typing import Any

_KEPT = 512  # for each macro
_BY_VALUE = 2  # later formats also record which objects are the same one


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """Only for a macro that depends on its arguments alone."""

    @lru_cache(maxsize=_KEPT)
    def draw(packed: bytes) -> str:
        arguments, named = marshal.loads(packed)  # noqa: S302  # packed just below
        return macro(*arguments, **named)

    def recall(*arguments: Any, **named: Any) -> str:
        try:
            packed = marshal.dumps((arguments, named), _BY_VALUE)
        except ValueError:  # not plain data
            return macro(*arguments, **named)
        return draw(packed)

    return recall
