"""The fewest fragments that turn one screen into the next."""

from combat.screens.fragment import Fragment, Screen


def changed(before: Screen, after: Screen) -> list[Fragment]:
    return [part for name, now in after.items() for part in _changed(before.get(name), now)]


def _changed(was: Fragment | None, now: Fragment) -> list[Fragment]:
    """The fragment itself, unless it differs only inside the fragments that it holds."""
    if was is now:
        return []
    if type(was) is not type(now):
        return [now]
    inside: list[Fragment] = []
    for old, new in zip(vars(was).values(), vars(now).values(), strict=True):
        if old is new or old == new:
            continue
        olds, news = (old, new) if type(old) is type(new) is tuple else ((old,), (new,))
        if len(olds) != len(news):
            return [now]
        for first, second in zip(olds, news, strict=True):
            if (
                isinstance(first, Fragment)
                and isinstance(second, Fragment)
                and first.id == second.id
            ):
                inside += _changed(first, second)
            elif first != second:
                return [now]
    return inside
