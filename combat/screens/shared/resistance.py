"""The resistance rolls that wait for a player."""

from collections.abc import Iterable
from fractions import Fraction

from combat.rules.commands.failure import kind_named, named
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.put_off import PutOff
from combat.rules.engine.seen import AnySeen
from combat.rules.powers.resist import Resist
from combat.rules.powers.waiting import RollWanted
from combat.rules.value import Value
from combat.rules.words import listed
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, arguments, command


class Stake(Value):
    """Chips that could go on the roll, and its chance with them."""

    label: str
    chips: tuple[str, ...]
    chance: Fraction | None

    @property
    def arguments(self) -> Payload:
        return arguments(Resist, chips=self.chips)


class ResistanceRoll(Partial):
    """As its player sees it."""

    template = "table/resistance_roll.html"
    who: str
    name: str
    seat: str | None
    number: int
    purpose: str
    trait: str
    difficulty: str
    chance: Fraction | None
    brings: str  # if it fails
    stakes: tuple[Stake, ...]
    takes_typed: bool
    holds_up_turn: bool

    @property
    def roll(self) -> Payload:
        return command(Resist, who=self.who, number=self.number)


class ResistanceRolls(Partial):
    """The GM's list of them all."""

    template = "table/resistance_rolls.html"
    rolls: tuple[ResistanceRoll, ...]


def resistance_rolls(seen: AnyPerception) -> tuple[Partial, ...]:
    rolls = tuple(_roll(seen, one, *one.resisting) for one in seen.controlled if one.resisting)
    return (ResistanceRolls(rolls),) if rolls and seen.viewer.is_gm else rolls


def without_turn_that_waits(seen: AnyPerception, panels: Iterable[Partial]) -> Iterable[Partial]:
    """A turn's controls are of no use until its roll is made, so the roll takes their place."""
    if not (seen.current and seen.current.resisting):
        return panels
    return [panel for panel in panels if getattr(panel, "id", "") != "prompt"]


def _brings(seen: AnyPerception, step: PutOff) -> str:
    """Of a foe's power, only the kind of harm: the rest is its sheet."""
    if step.step == "shake_off":
        return f"still {step.name}"
    user = seen.combatants.get(step.user or "")
    name = kind_named if step.user and not (user and user.sheet) else named
    return listed(dict.fromkeys(map(name, step.effects if step.opposed else step.effects[:1])))


def _roll(seen: AnyPerception, one: AnySeen, step: PutOff, wanted: RollWanted) -> ResistanceRoll:
    def chance(*chips: str) -> Fraction | None:
        odds = seen.preview({"do": Resist.do, "who": one.id, "chips": chips}).odds
        return odds[0].chance if odds else None

    stakes = {} if seen.viewer.is_gm else seen.game.powers.stakes(one)
    return ResistanceRoll(
        who=one.id,
        name=one.name,
        seat=one.seat,
        number=step.number,
        purpose=f"{'shake off' if step.step == 'shake_off' else 'resist'} {step.name}".strip(),
        trait=wanted.trait,
        difficulty=seen.game.ruleset.ladder.word(wanted.difficulty),
        chance=chance(),
        brings=_brings(seen, step),
        stakes=tuple(Stake(label, chips, chance(*chips)) for label, chips in stakes.items()),
        takes_typed=seen.options.typed_dice,
        holds_up_turn=one is seen.current,
    )
