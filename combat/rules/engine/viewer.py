"""Who is looking, or sending a command, and how much of each combatant is theirs to know."""

from collections.abc import Mapping
from enum import IntEnum
from typing import ClassVar, Literal

from combat.rules.engine.state import C, Combatant
from combat.rules.memo import cached_property
from combat.rules.refusal import Refusal
from combat.rules.value import Value

Role = Literal["gm", "player", "spectator"]


class Sight(IntEnum):
    """Each step sees all that the one before it does."""

    NOTHING = 0
    OUTLINE = 1  # a mysterious foe
    DEFENCES = 2  # any other foe
    SHEET = 3  # someone else's hero
    EVERYTHING = 4


class Viewer(Value, dict=True):
    role: Role
    seat: str = ""
    name: str = ""
    side: ClassVar[str] = "heroes"  # whose sheets it shares

    @cached_property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def controls(self, combatant: Combatant) -> bool:
        return self.role == "gm" or (self.role == "player" and combatant.seat == self.seat)

    def sight(self, combatant: Combatant) -> Sight:
        """The one rule for what is known of whom. Nothing else reads the marks that it reads."""
        if self.controls(combatant):
            return Sight.EVERYTHING
        if combatant.hidden or combatant.sighting == "never":
            return Sight.NOTHING
        if combatant.sheet.side == self.side:
            return Sight.SHEET
        return Sight.OUTLINE if combatant.mysterious else Sight.DEFENCES

    def sees_place(self, combatant: Combatant) -> bool:
        """Whether it may know where the combatant stands now."""
        return self.controls(combatant) or not is_out_of_sight(combatant)

    def find(self, combatants: Mapping[str, C], who: str, field: str = "who") -> C:
        """One refusal for the unknown and the hidden, so that guessing at names tells nothing."""
        one = combatants.get(who)
        if one is None or not self.sight(one):
            raise Refusal("There is nobody by that name at the table.", field)
        return one


GM = Viewer("gm", name="GM")
FORECASTER = Viewer("gm", name="Forecast")  # its fights are never drawn, so no floor is explored
PUBLIC = Viewer("spectator")


def is_unseen(one: Combatant) -> bool:
    """Whether players know nothing of it, unless it is their own."""
    return not PUBLIC.sight(one)


def is_out_of_sight(one: Combatant) -> bool:
    """Whether players do not see it now, though they may know of it."""
    return one.hidden or one.sighting != "now"


def gives_sight(one: Combatant) -> bool:
    """Whether players see what it sees."""
    return one.is_hero and one.status != "dead" and not one.hidden


def is_veiled(one: Combatant) -> bool:
    """Whether players do not know even its defences."""
    return PUBLIC.sight(one) < Sight.DEFENCES


def is_sheet_known(one: Combatant) -> bool:
    return PUBLIC.sight(one) >= Sight.SHEET
