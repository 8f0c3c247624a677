"""The fewest fragments that turn one screen into the next."""

from msgspec.structs import astuple

from combat.screens.fragment import Fragment, Screen


def changed(before: Screen, after: Screen) -> list[Fragment]:
    pairs = zip(map(before.get, after), after.values(), strict=True)
    return [part for was, now in pairs if was != now for part in _changed(was, now)]


def _changed(was: Fragment | None, now: Fragment) -> list[Fragment]:
    """The fragment itself, unless it differs only inside the fragments that it holds."""
    if was is None or type(was) is not type(now):
        return [now]
    inside: list[Fragment] = []
    for old, new in zip(astuple(was), astuple(now), strict=True):
        if old is new or old == new:
            continue
        olds, news = (old, new) if type(old) is type(new) is tuple else ((old,), (new,))
        if len(olds) != len(news):
            return [now]
        for first, second in zip(olds, news, strict=True):
            if first is second or first == second:
                continue
            if (
                isinstance(first, Fragment)
                and isinstance(second, Fragment)
                and first.id == second.id
            ):
                inside += _changed(first, second)
            else:
                return [now]
    return inside
