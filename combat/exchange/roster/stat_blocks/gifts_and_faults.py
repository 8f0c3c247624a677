"""One heading over both gifts and faults, and which of the two each entry under it is."""

import re

_GIFT, _FAULT = "gift|advantage|edge", "fault|flaw|disadvantage|hindrance"
_HEADING = re.compile(
    rf"(?:^|(?<=[,;|.:] ))(?:(?:{_GIFT})s? ?(?:&|and|/|\+) ?(?:{_FAULT})s?"
    rf"|(?:{_FAULT})s? ?(?:&|and|/|\+) ?(?:{_GIFT})s?)(?= ?(?:$|[:=(\[\t–—-]))",
    re.IGNORECASE,
)
_MARK = re.compile(rf" ?(?:[(\[]|[-–—] )(?:(?P<gift>{_GIFT})|{_FAULT})(?:[)\]]|$)", re.IGNORECASE)


def under_gifts(text: str) -> str:
    """The line with "Gifts" in place of such a heading, so that it is read as any other label."""
    return _HEADING.sub("Gifts", text)


def sorted_out(entry: str) -> tuple[str, str]:
    """The field that "Greedy (fault)" names, or nothing, and the entry without that mark."""
    if not (mark := _MARK.search(entry)):
        return "", entry
    return "gifts" if mark["gift"] else "faults", entry[: mark.start()] + entry[mark.end() :]
