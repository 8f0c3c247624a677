"""The state of a plain Fudge table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from combat.rules.engine import play, state
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.plain_fudge.sheet import UNARMED, Sheet, Weapon
from combat.rules.powers.modifiers import conditions_of, extra_armour, move_under
from combat.rules.ranked_turns.fight import RankedFight

YARDS = 10  # of one move
MOST_BOOST = 10


@dataclass(frozen=True, kw_only=True)
class FreshWound:
    """One that was just taken, and that a Fudge point can still lower."""

    dealt: str
    landed: str
    at: int  # on the game clock


@dataclass(frozen=True, kw_only=True)
class Combatant(state.Combatant):
    sheet: Sheet
    last_weapon: str = ""
    last_target: str = ""
    boost: Annotated[int, Field(ge=0, le=MOST_BOOST)] = 0  # Fudge points on its next roll
    fresh_wound: FreshWound | None = None

    @property
    def defensive_factor(self) -> int:
        """With the armour of its conditions."""
        return self.sheet.defensive_factor + extra_armour(self)

    @property
    def yards(self) -> float:
        """One move, with its conditions."""
        return move_under(conditions_of(self), YARDS)

    @property
    def answering_weapon(self) -> Weapon:
        """In simultaneous melee: the last that it used, or else its first. Never a ranged one."""
        sheet = self.sheet
        choices = (sheet.weapon(self.last_weapon), *sheet.usable_weapons)
        bare = Weapon.model_construct(name=UNARMED, skill=sheet.settings.unarmed)
        return next((weapon for weapon in choices if weapon and not weapon.range), bare)


@dataclass(kw_only=True)
class Fight(RankedFight):
    """These three are for the present round."""

    moved: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    pressed: Mapping[str, int] = field(default_factory=dict)  # simultaneous attacks on each


@dataclass(frozen=True, kw_only=True)
class CampaignState(state.CampaignState):
    rules: Settings = field(default_factory=Settings)


State = state.State[Combatant, Fight, CampaignState]
Play = play.Play[Combatant, Fight, CampaignState]
