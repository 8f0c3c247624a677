"""What has yet to happen to someone, since it waits for their player to roll."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.engine.scene import Point
from combat.rules.powers.model import Effect


@dataclass(frozen=True, kw_only=True)
class PutOff:
    """Effects, a roll to shake a condition off, or the start or the rest of a turn's opening."""

    step: Literal["effects", "shake_off", "turn_start", "each_turn"] = "effects"
    name: str = ""  # of the power, or of the condition
    effects: tuple[Effect, ...] = ()
    opposed: tuple[str, int] | None = None  # the trait to roll first, and the result to reach
    text: str = ""  # for the GM to judge, if that roll fails
    user: str | None = None
    origin: Point | None = None
    at: int = 0  # on the game clock
    number: int = 1  # tells a roll from the one before it, so that two taps roll once
