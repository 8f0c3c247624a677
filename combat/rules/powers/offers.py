"""The powers that a combatant has to press, and why some cannot be used just now."""

from dataclasses import dataclass
from typing import cast

from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.powers.commands import Use
from combat.rules.powers.model import Power
from combat.rules.refusal import Refusal


@dataclass(frozen=True)
class Offer:
    """A power, or something of a game's own that is aimed as one is, such as a hex."""

    power: Power
    uses_left: int | None = None
    why_not: str | None = None
    do: str = Use.do
    field: str = "power"  # of that command, for its name
    verb: str = "Use"

    @property
    def name(self) -> str:
        return self.power.name

    @property
    def key(self) -> str:
        return f"{self.field}-{self.name}"


def used_powers(one: Combatant) -> list[Power]:
    return [power for power in one.sheet.powers if power.when == "used"]


def offer_of(play: AnyPlay, one: Combatant, power: Power) -> Offer:
    use, why_not = cast("type[Use]", play.game.command_named[Use.do]), None
    try:
        use.model_construct(who=one.id, power=power.name).ready(play)
    except Refusal as refusal:
        why_not = refusal.reason
    return Offer(power, one.uses_left(power), why_not)
