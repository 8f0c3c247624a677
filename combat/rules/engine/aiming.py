"""What an attack would come to against each foe, while its target is being chosen."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Aim:
    """One possible target. It holds only what the attacker's seat may know."""

    who: str
    distance: float | None  # None unless both stand on the floor
    chance: Fraction | None  # to hit
    is_out_of_reach: bool = False
    terms: tuple[str, ...] = ()  # in words, such as the range and the cover
    cover: str = ""  # such as "heavy cover: the trough"
    is_blocked: bool = False  # so that there can be no attack
