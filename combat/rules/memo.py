"""Caches for what follows from an immutable value, which most commands leave as it is."""

import weakref
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")
Row = TypeVar("Row")

_MOST_RESULTS = 8  # for one subject

if TYPE_CHECKING:
    from functools import cached_property as cached_property  # noqa: PLC0414  # for its types
else:

    class cached_property:  # noqa: N801
        """Before Python 3.12 the usual one has one lock, for which every table would queue."""

        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self._work_out, self.__doc__ = work_out, work_out.__doc__

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._work_out.__name__] = self._work_out(instance)
            return value


class _Results(weakref.ref[object]):
    """Those of one subject. Most have only a first, and a busy server has tens of thousands."""

    __slots__ = ("asked", "first", "key", "later")
    key: int
    asked: Hashable
    first: Any
    later: dict[Hashable, Any] | None


def memoized(function: Function, *, only_latest: bool = False) -> Function:
    """Keep results for as long as the first argument lives, by the values of the others.

    The function must read nothing but its arguments, and its result must not hold the first.
    """
    kept: dict[int, _Results] = {}

    def forget(results: _Results) -> None:
        kept.pop(results.key, None)

    @wraps(function)
    def recall(subject: object, *others: Hashable) -> Any:
        if (results := kept.get(id(subject))) is not None and results.asked == others:
            return results.first
        if results is None or only_latest:
            first, results = function(subject, *others), _Results(subject, forget)
            results.key, results.asked, results.first = id(subject), others, first
            results.later = None
            kept[results.key] = results
            return first
        later = results.later = results.later or {}
        if (result := later.get(others)) is None:
            if len(later) + 1 >= _MOST_RESULTS:
                later.clear()
            result = later[others] = function(subject, *others)
        return result

    return cast("Function", recall)


def memoized_latest(function: Function) -> Function:
    """The same, where the other arguments move on with the fight and seldom come back."""
    return memoized(function, only_latest=True)


def shared_by_rows(build: Callable[..., Result]) -> Callable[..., Result]:
    """Share one result among tuples that hold the very same rows, for as long as it is in use.

    Tuples cannot be weakly referred to, and undo makes new ones out of the old rows.
    """
    kept: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
    by_first: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
    latest: deque[Result] = deque(maxlen=_MOST_RESULTS)

    def recall(*tuples: tuple[object, ...]) -> Result:
        # The first can be thousands long, and is most often the very tuple of last time.
        if (result := by_first.get(id(tuples[0]))) is not None:
            first, *rest = vars(result)["_rows"]
            if first is tuples[0] and _ids(rest) == _ids(tuples[1:]):
                return cast("Result", result)
        if (result := kept.get(key := _ids(tuples))) is None:
            latest.append(result := build(*tuples))
        vars(result)["_rows"] = tuples  # so that no other row can come by one of their ids
        kept[key] = by_first[id(tuples[0])] = result
        return cast("Result", result)

    return recall


def _ids(tuples: Iterable[tuple[object, ...]]) -> Hashable:
    return tuple(tuple(map(id, rows)) for rows in tuples)


class Rows(Generic[Row]):
    """A tuple, as something for which `memoized` can keep results."""

    def __init__(self, rows: tuple[Row, ...] = ()) -> None:
        self.rows = rows
