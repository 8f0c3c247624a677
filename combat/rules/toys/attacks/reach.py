"""The rules leave reach to the GM. Advice keeps to these, and a button warns past them."""

from combat.rules.engine.fields import fold

ARMS_LENGTH = 4.5  # inches between tokens that touch
CLOSE = 4  # near enough to lean over a block
_THROW = 36
_FROM_AFAR = {fold("Shoot"), fold("Throw")}


def is_from_afar(skill: str) -> bool:
    return fold(skill) in _FROM_AFAR


def reach_of(skill: str) -> float:
    return _THROW if is_from_afar(skill) else ARMS_LENGTH


def is_plainly_too_far(skill: str, inches: float) -> bool:
    return inches > reach_of(skill) + ARMS_LENGTH
