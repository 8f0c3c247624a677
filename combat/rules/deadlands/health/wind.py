"""Wind, as people type it, and what it comes to in Scratches."""

import re
from typing import Annotated

from pydantic import AfterValidator

from combat.rules.engine.fields import Name
from combat.rules.words import quoted

MOST_DICE = 20
MOST_WIND = 200
_TERM = r"(?:([0-9]{0,6}) ?d ?([0-9]{1,6})|([0-9]{1,6}))"
_AMOUNT = re.compile(rf"\+? ?{_TERM}(?: ?[+-] ?{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?) ?{_TERM}")


def scratches_for(amount: str) -> int:
    """One Scratch for each six, or part of six, in the most that the amount could be."""
    text = " ".join(amount.lower().replace("−", "-").split()).removesuffix("wind").strip()
    if not _AMOUNT.fullmatch(text):
        raise ValueError(f"{quoted(amount)} is not an amount of Wind. Write 2d6, d8, 2d6+1 or 4.")
    most = dice = 0
    for sign, count, sides, flat in _SIGNED_TERM.findall(text):
        number = 0 if flat else int(count or 1)
        if not flat and not (number and int(sides)):
            raise ValueError(f"{quoted(amount)} has no dice to roll.")
        dice += number
        # Dice that are taken away take least when they show ones.
        most += -int(flat or number) if sign == "-" else int(flat or number * int(sides))
    if dice > MOST_DICE:
        raise ValueError(f"{dice} dice is too many. The most is {MOST_DICE}.")
    if not 0 <= most <= MOST_WIND:
        raise ValueError(f"{quoted(amount)} must come to between 0 and {MOST_WIND} Wind.")
    return -(-most // 6)


def checked_wind(amount: str) -> str:
    scratches_for(amount)
    return amount


Wind = Annotated[Name, AfterValidator(checked_wind)]
