"""The part of powers that a game supplies: rolling a trait, and dealing damage and Wind."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from combat.rules.engine.condition import Condition
from combat.rules.engine.fields import fold
from combat.rules.engine.play import Play
from combat.rules.engine.put_off import PutOff
from combat.rules.engine.scene import Point
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.state import C, Combatant, F, S, State
from combat.rules.engine.viewer import GM, Sight, Viewer
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Roll, base_dice
from combat.rules.fudge.track import Wound
from combat.rules.powers.model import Effect
from combat.rules.powers.modifiers import roll_terms, seen_conditions
from combat.rules.refusal import Refusal

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame
    from combat.rules.engine.seen import AnySeen
    from combat.rules.powers.aims import Aimed
    from combat.rules.powers.odds import PowerOdds

Blow = tuple[str | None, str | None]  # the wound dealt, and where it landed. None is no wound


class Source(NamedTuple):
    """What an effect comes from. A condition has neither a user nor an origin."""

    name: str
    user: str | None = None
    origin: Point | None = None
    name_on_sheet: str = ""  # of a foe's own condition, whose `name` is left out

    def later(self, effects: Sequence[Effect], opposed: tuple[str, int] | None = None) -> PutOff:
        name, user, origin, _ = self
        return PutOff(name=name, effects=tuple(effects), opposed=opposed, user=user, origin=origin)


class Known(NamedTuple):
    """A combatant with nothing in it that some viewer cannot know."""

    one: Combatant
    traits: tuple[str, ...] | None = None  # the only ones that are known, if not all are

    def knows(self, trait: str) -> bool:
        return self.traits is None or fold(trait) in map(fold, self.traits)


def foe_as_known(one: C, sheet: Sheet, armour: int) -> C:
    """With a stand-in for its sheet, its worst wound alone, and all its armour in conditions."""
    conditions = seen_conditions(one, Sight.DEFENCES)
    own = Condition.model_construct(name="", armour=armour - sum(c.armour for c in conditions))
    worst = sheet.ruleset.track.worst(one.wounds)
    wounds, fights_on = (Wound(worst),) if worst else (), one.fights_on and one.is_up
    return replace(
        one, sheet=sheet, wounds=wounds, conditions=(own, *conditions), fights_on=fights_on
    )


class PowerRules(Generic[C, F, S]):
    """As it stands, plain Fudge rolls. A game deals whatever its sheet's `vocabulary` allows."""

    def roll(self, play: Play[C, F, S], who: str, trait: str, against: int | None) -> Roll:
        one = play.combatants[who]
        trait, level = one.sheet.trait(trait)
        modifiers = roll_terms(one, trait).modifiers
        faces, typed = play.base_dice(who)
        result = level + sum(modifier.amount for modifier in modifiers) + sum(faces)
        return Roll(who, trait, result, base_dice(faces), level, modifiers, against, typed=typed)

    def falls(
        self, state: State[C, F, S], one: C, trait: str, viewer: Viewer
    ) -> Mapping[odds.Fall, Fraction]:
        """The chance of each way in which that roll can fall, less what the viewer cannot know."""
        total = one.sheet.level(trait) + sum(m.amount for m in roll_terms(one, trait).modifiers)
        return odds.regroup(odds.dice(BASE_DICE), lambda faces: odds.Fall(total + faces))

    def damage(self, play: Play[C, F, S], who: str, effect: Effect, source: Source) -> Blow:
        """Roll whatever it takes, tell of it and mark the box."""
        raise NotImplementedError

    def wound_chances(
        self, state: State[C, F, S], one: C, effect: Effect
    ) -> Mapping[str | None, Fraction]:
        """What `damage` would deal, before full boxes push it up. It reads all of the sheet."""
        raise NotImplementedError

    def lose_wind(self, play: Play[C, F, S], who: str, amount: str) -> None:
        raise NotImplementedError

    def wind_wounds(self, amount: str) -> Sequence[str]:
        """What `lose_wind` would deal."""
        raise NotImplementedError

    def stakes(self, one: "AnySeen") -> Mapping[str, tuple[str, ...]]:
        """The chips that its player could put on a roll, by what to call each choice."""
        return {}

    def stake(self, play: Play[C, F, S], who: str, chip: str) -> None:
        raise Refusal("This game has no chips.", "chips")

    def odds_of(
        self, game: "AnyGame", state: State[C, F, S], used: Any, aimed: "Aimed", viewer: Viewer = GM
    ) -> "PowerOdds":
        """Of a power, or of anything else that the game aims as one."""
        from combat.rules.powers.odds import power_odds  # it imports this module

        return power_odds(game, state, used, aimed, viewer)

    def as_known(self, one: C, viewer: Viewer) -> Known | None:
        """For odds. None if the viewer knows too little for any."""
        return Known(one) if viewer.sight(one) >= Sight.SHEET else None

    def after_rolling(self, one: C) -> C:
        """Without whatever its next roll would use up."""
        return one

    def placings(
        self, state: State[C, F, S], one: C, wound: Wound, later: Sequence[Effect] | None
    ) -> Iterable[tuple[Wound, Fraction]]:
        """Where on the body a wound can land, as far as the `later` effects could tell."""
        return ((wound, Fraction(1)),)

    def circumstances(self, state: State[C, F, S], one: C) -> Hashable:
        """Whatever its rolls and wounds hang on, beyond its sheet, its track and its conditions."""
        return state.setting.options


def succeeds(fall: odds.Fall | Roll, difficulty: int) -> bool:
    """In a game that has them, an Ace always does and a bust never."""
    return fall.ace or (not fall.bust and fall.result >= difficulty)
