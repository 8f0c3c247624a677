"""A cache for small macros that are drawn over and over with the same arguments."""

import marshal
import secrets
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape

_KEPT = 256  # for each macro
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


def for_anyone(macro: Callable[..., str], blanks: int = 1) -> Callable[..., str]:
    """Drawn once for all combatants, with blanks for its first arguments, which it only writes out.

    An id can go anywhere, since it reads the same in JSON. A name can go only in HTML.
    """
    recall, marks = remembered(macro), [secrets.token_hex(16) for _ in range(blanks)]

    def fill_in(*arguments: Any) -> str:
        html = str(recall(*marks, *arguments[blanks:]))
        for mark, text in zip(marks, arguments, strict=False):
            html = html.replace(mark, escape(text))
        return Markup(html)  # noqa: S704

    return fill_in
