"""Numbers and levels, as spreadsheets and character sheets write them."""

import re
import unicodedata
from contextlib import suppress

from combat.rules.fudge.ladder import POOR, Ladder
from combat.rules.words import quoted

_NUMBER = re.compile(r"\$? ?([+-]?) ?\$?([0-9]{1,12})(?:([.,])([0-9]{1,15}))? ?\$?")
_EXPONENT = re.compile(r"[+-]?[0-9](\.[0-9]{1,15})?[Ee][+-]?[0-9]{1,2}")
_GROUPED = re.compile(
    r"(?P<before>[$+ -]{0,4})"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[ '’.,])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<fraction>[0-9]+))? ?\$?"
)
_COST = re.compile(
    r"(?P<level>[a-z].{0,40}?) ?[(\[] ?(?:cost:? ?)?(?P<cost>-?[0-9]{1,2})"
    r" ?(?:pts?\.?|points?|levels?)? ?[)\]]",
    re.IGNORECASE,
)


def _plain(text: str) -> str:
    """Undo a spreadsheet's ways with numbers: wide digits, dashes for minus, and 2E+00."""
    text = re.sub(r"[−–]", "-", unicodedata.normalize("NFKC", text))
    return f"{float(text):.15g}" if _EXPONENT.fullmatch(text) else text


def without_cost(ladder: Ladder, text: str) -> str:
    """Fudge sheets may give what a level cost to buy: "Good (3)". A signed number is no cost."""
    match = _COST.fullmatch(_plain(text).removesuffix("."))
    if match is None:
        return text
    with suppress(ValueError):
        level, cost = ladder.level(match["level"]), int(match["cost"])
        if cost >= 0 or cost in (level, level - POOR):  # a level below the start gives points back
            return match["level"]
    return text


def read_level(ladder: Ladder, text: str) -> int:
    text = _plain(without_cost(ladder, text)).removesuffix(".")
    if re.fullmatch(r"\([0-9.,]+\)", text):  # a minus to an accountant, and a plus to a gamer
        raise ValueError(f"{quoted(text)} can be read two ways. Write it with + or -.")
    return ladder.level(re.sub(r"(?<=[0-9]),(?=0{1,2}$)", ".", text))


def _ungrouped(text: str) -> str | None:
    """Without the marks between thousands, unless a lone comma or point might be a decimal one."""
    match = _GROUPED.fullmatch(text)
    if match is None:
        return None
    whole, mark, fraction = match["whole"], match["mark"], match["fraction"]
    is_dollars = mark == "," and "$" in match["before"]
    if mark in ".," and whole.count(mark) == 1 and not fraction and not is_dollars:
        return None
    return f"{match['before']}{whole.replace(mark, '')}.{fraction or 0}"


def read_number(text: str) -> int | float:
    match = _NUMBER.fullmatch(_ungrouped(_plain(text)) or _plain(text))
    if match is None:
        raise ValueError(f"{quoted(text)} is not a number. Write it plainly, like 2 or 1250.5.")
    sign, whole, mark, fraction = match.groups("")
    if len(fraction) == 3 and len(whole) <= 3 and int(whole) and (mark == "," or int(fraction)):
        raise ValueError(f"{quoted(text)} can be read two ways. Write thousands with no mark.")
    return float(f"{sign}{whole}.{fraction}") if fraction.strip("0") else int(sign + whole)
