"""The state of a Deadlands table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from combat.rules.deadlands.attacks.weapons import WeaponState
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.latest_roll import LatestRoll
from combat.rules.deadlands.duellists import Duel
from combat.rules.deadlands.initiative.ask_me import AskMe
from combat.rules.deadlands.initiative.cards import BUST_MARKER
from combat.rules.deadlands.initiative.intents import Intent
from combat.rules.deadlands.ruleset import MOST_COVER
from combat.rules.engine import options, play, state
from combat.rules.engine.group_plan import GroupPlan
from combat.rules.engine.scene import Point
from combat.rules.fudge.dice import Roll
from combat.rules.playing_cards import BLACK_JOKER, PLACE, Card
from combat.rules.powers.modifiers import conditions_of, extra_armour, move_under

Place = tuple[int, int, int, int]


class Options(options.Options):
    deal_every: int = Field(
        default=3,
        ge=1,
        le=20,
        title="Rounds between deals",
        description="How many rounds the cards stand for.",
    )
    auto_deal: bool = Field(
        default=False,
        title="Deal again by itself",
        description="After a fight's first deal, new ones come without waiting for the Marshal.",
    )
    declare_actions: bool = Field(
        default=True,
        title="Declare actions to holders",
        description="Someone holding on the other side is asked before any dice fall.",
    )


@dataclass(frozen=True)
class Carried:
    state: WeaponState
    loaded: int


@dataclass(frozen=True)
class Blow:
    """One shot or stroke of the latest attack on someone. None is no wound."""

    dealt: str | None
    landed: str | None


@dataclass(frozen=True)
class Struck:
    """One attack on someone, and its time on the game clock."""

    blows: tuple[Blow, ...]
    at: int


@dataclass(frozen=True, kw_only=True)
class Cover:
    """What the last shot at someone was fired against, and where they then stood."""

    level: Annotated[int, Field(ge=0, le=MOST_COVER)]
    at: Point | None = None


@dataclass(frozen=True, kw_only=True)
class Habit:
    """The last attack made, which the next one starts from."""

    weapon: str
    mode: str
    target: str
    shots: int = 1
    range: str | None = None
    cover: int = 0


@dataclass(frozen=True, kw_only=True)
class Combatant(state.Combatant):
    sheet: Sheet
    keeps_best: bool = False
    weapons: Mapping[str, Carried] = field(default_factory=dict)
    habit: Habit | None = None
    chips: tuple[Chip, ...] = ()
    staked: tuple[Chip, ...] = ()  # set on the next roll
    luck_used_in: int | None = None  # the number of a session
    blows: tuple[Blow, ...] = ()
    struck_at: int = 0
    earlier: tuple[Struck, ...] = ()  # attacks that wounded, before the one in `blows`
    scratch_heals_at: int | None = None
    healing_roll_at: int | None = None

    @property
    def armour(self) -> int:
        """With its conditions, which can strip armour away but no more."""
        return max(0, self.sheet.armour + extra_armour(self))

    @property
    def pace(self) -> float:
        """The basic move, with its conditions."""
        return move_under(conditions_of(self), self.sheet.pace)


@dataclass(frozen=True, kw_only=True)
class Hand:
    """The cards of one combatant, or of a group. Once shown, it is only the kept card."""

    members: tuple[str, ...]
    cards: tuple[Card, ...]
    initiative: int
    roll: Roll | None = None
    kept: Card | None = None
    shown: bool = False

    @property
    def is_bust(self) -> bool:
        return not self.cards

    def place(self, member: Combatant) -> Place:
        """Lower acts sooner. A bust follows the real 2♣ and precedes the Black Joker."""
        if self.is_bust:
            return PLACE[BUST_MARKER], 1, -self.initiative, member.joined
        return PLACE[self.kept or BLACK_JOKER], 0, 0, member.joined


@dataclass(frozen=True, kw_only=True)
class Hold:
    ask: AskMe = "always"
    about: str | None = None
    round: int = 0  # the one that `not_this_round` means


@dataclass(frozen=True, kw_only=True)
class Turn:
    who: str
    from_hold: bool = False
    spent: bool = False  # the complex action
    moved: bool = False
    quick_drawn: str | None = None  # the weapon that may still attack
    may_call: bool = False
    is_opening: bool = False  # its conditions have yet to act
    followers: tuple[str, ...] = ()  # holders who act straight after this turn


@dataclass(frozen=True, kw_only=True)
class Declaration:
    who: str
    command: dict[str, Any]
    intent: Intent
    targets: tuple[str, ...]
    waiting: tuple[str, ...]

    @property
    def text(self) -> str:
        command = self.command
        return str(command.get("text") or command.get("power") or command.get("hex", ""))


@dataclass(kw_only=True)
class Fight(state.Fight):
    """The draw pile is not here: it is whatever is in no hand and not discarded."""

    stage: Literal["deal", "choose", "turns"] = "deal"
    dealt_in_round: int = 0
    hands: tuple[Hand, ...] = ()
    discards: tuple[Card, ...] = ()
    reshuffle_due: bool = False
    reached: Place | None = None  # how far down the cards this round has come
    acted: tuple[str, ...] = ()
    held: tuple[str, ...] = ()  # whose turn began this round, and was held
    moved_up: tuple[str, ...] = ()  # still waiting when given a card that the round had passed
    holds: Mapping[str, Hold] = field(default_factory=dict)
    turns: tuple[Turn, ...] = ()  # the last is being played; the others were interrupted
    declaration: Declaration | None = None
    cover: Mapping[str, Cover] = field(default_factory=dict)  # by target
    group_plan: GroupPlan | None = None  # what is left of a group's turn, while holders answer

    @property
    def phase(self) -> str:
        return "turns" if self.turns else self.stage  # duellists shoot before the first deal

    @property
    def current(self) -> str | None:
        return self.turns[-1].who if self.turns else None

    def hand_of(self, who: str) -> Hand | None:
        for hand in self.hands:
            if who in hand.members:
                return hand
        return None

    def card_of(self, who: str) -> str | None:
        """The card that is face up on the table."""
        hand = self.hand_of(who)
        return hand.kept if hand and hand.shown else None


@dataclass(frozen=True, kw_only=True)
class Draft:
    """The cards drawn for a character in the making."""

    cards: tuple[Card, ...]
    further: tuple[Card, ...]


@dataclass(frozen=True, kw_only=True)
class CampaignState(state.CampaignState):
    options: Options
    marshal_chips: tuple[Chip, ...] = ()
    drafts: Mapping[str, Draft] = field(default_factory=dict)  # by seat
    latest_roll: LatestRoll | None = None  # only while somebody could pay to change it
    duel: Duel | None = None

    @property
    def engaged(self) -> tuple[str, ...]:
        return (*super().engaged, *(side.who for side in (self.duel.sides if self.duel else ())))


State = state.State[Combatant, Fight, CampaignState]
Play = play.Play[Combatant, Fight, CampaignState]
