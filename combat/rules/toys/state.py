"""The state of an Accursed Toys table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import Field

from combat.rules.engine import options, play, state
from combat.rules.fudge.track import Wound
from combat.rules.powers.modifiers import conditions_of, extra_armour, move_under
from combat.rules.ranked_turns.fight import RankedFight
from combat.rules.toys.characters.sheet import Sheet


class Options(options.Options):
    roll_durability: bool = Field(
        default=False,
        title="Roll Durability",
        description="Damage is set against a roll of Durability, and not against its level.",
    )
    one_hit_kills: bool = Field(
        default=True,
        title="One hit can kill",
        description="Damage that wins by 4 or more kills. If off, it is Incapacitating.",
    )


@dataclass(frozen=True, kw_only=True)
class Habit:
    """The last attack made, which the next one starts from."""

    attack: str
    target: str


@dataclass(frozen=True, kw_only=True)
class Combatant(state.Combatant):
    sheet: Sheet
    habit: Habit | None = None
    seen_against: tuple[str, ...] = ()  # the damage types to which all have seen it react

    @property
    def durability(self) -> int:
        """With the armour of its conditions."""
        return self.sheet.level("Durability") + extra_armour(self)

    @property
    def inches(self) -> float:
        """One move, with its conditions."""
        return move_under(conditions_of(self), self.sheet.inches)


@dataclass(frozen=True)
class Method:
    """How a repair is to be rolled."""

    skill: str = ""  # by default, the repairer's usual one
    parts: tuple[str, ...] = ()  # besides those that the skill lists
    modifier: int = 0


@dataclass(frozen=True, kw_only=True)
class Work:
    """A repair that is under way."""

    target: str
    wound: Wound
    method: Method
    materials: bool
    done: int = 0  # actions
    unseen: bool = False  # its target was hidden, and may be gone by the time it is given up


@dataclass(kw_only=True)
class Fight(RankedFight):
    spent: Mapping[str, int] = field(default_factory=dict)  # actions, this round
    work: Mapping[str, Work] = field(default_factory=dict)  # by repairer


@dataclass(frozen=True, kw_only=True)
class CampaignState(state.CampaignState):
    options: Options


State = state.State[Combatant, Fight, CampaignState]
Play = play.Play[Combatant, Fight, CampaignState]
