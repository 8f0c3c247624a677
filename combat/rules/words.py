"""Small pieces of English."""

from collections.abc import Iterable

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
_UNITS = (("year", YEAR), ("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1))


def counted(count: float, one: str, many: str = "") -> str:
    return f"{count:g} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *head, last = list(items) or [""]
    return f"{', '.join(head)} {joiner} {last}" if head else last


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def quoted(text: object) -> str:
    """What someone typed, short enough to repeat in an error."""
    shown = "".join(char for char in str(text)[:41] if char.isprintable())
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"


def duration(seconds: int) -> str:
    """A length of time in its two largest units."""
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2]) or "no time"


def time_of_day(clock: int) -> str:
    """The game clock, which starts at noon on the first day."""
    day, seconds = divmod(clock + 12 * HOUR, DAY)
    return f"Day {day + 1}, {seconds // HOUR:02d}:{seconds % HOUR // MINUTE:02d}"
