"""A power, its effects and its conditions, as data that is the same in every game.

Levels are kept as words. `vocabulary.py` checks them, and all else that depends on the game.
"""

from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from combat.rules.engine.fields import Bonus, Input, Name, Notes, OptionalName, fold
from combat.rules.powers.faults import fault
from combat.rules.words import YEAR, listed

MOST_POWERS = 20
MOST_EFFECTS = 8
MOST_EFFECTS_EACH_TURN = 3
MOST_TRAITS = 12  # that one condition is on
MOST_NESTED = 3  # conditions, each given by the one before
MOST_USES = 999
FARTHEST = 2000  # the longest side of a scene
MOVE_FACTORS = (0, 0.5, 1, 2)

When = Literal["used", "always", "on_hit"]
Refill = Literal["never", "fight", "session"]
Shape = Literal["self", "one", "burst", "cone", "enemies", "friends"]
Kind = Literal["damage", "wind", "heal", "condition", "end_condition", "push"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Length = Annotated[float, Field(gt=0, le=FARTHEST)]
Rounds = Annotated[int, Field(ge=1, le=1000)]
Seconds = Annotated[int, Field(ge=1, le=YEAR)]
Uses = Annotated[int, Field(ge=0, le=MOST_USES)]


def _as_list(written: Any) -> Any:
    return [written] if isinstance(written, str) else written


def _check_factor(factor: float) -> float:
    if factor not in MOVE_FACTORS:
        raise ValueError("it is a factor on the move: 0, 0.5 or 2.")
    return factor


class Part(Input):
    """A part of a power. It is written out without the fields that have their default."""

    always_written: ClassVar[tuple[str, ...]] = ()

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> Any:
        fields = type(self).model_fields
        return {
            field: value
            for field, value in dump(self).items()
            if getattr(self, field) != fields[field].default or field in self.always_written
        }


class Resistance(Part):
    """A roll to avoid an effect, or to shake a condition off."""

    trait: Name
    difficulty: Name


class PowerRoll(Part):
    """The user's roll: against a difficulty, or against a trait of each one caught."""

    trait: Name
    difficulty: OptionalName = ""
    against: OptionalName = ""

    @model_validator(mode="after")
    def _has_one_opponent(self) -> Self:
        if self.difficulty and self.against:
            raise fault("a roll is against a difficulty or a trait, and not both.", "against")
        if not (self.difficulty or self.against):
            raise fault("give one, or a trait of the target's to roll against.", "difficulty")
        return self


class PowerAim(Part):
    shape: Shape = "one"
    size: Length | None = None  # a burst's radius, or a cone's length
    range: Annotated[float, Field(ge=0, le=FARTHEST)] | None = None

    @property
    def is_area(self) -> bool:
        return self.shape in {"burst", "cone"}

    @model_validator(mode="after")
    def _fits_its_shape(self) -> Self:
        if self.is_area and self.size is None:
            raise fault(f"a {self.shape} needs one.", "size")
        if self.size is not None and not self.is_area:
            raise fault("only a burst or a cone has one.", "size")
        if self.range is not None and self.shape == "self":
            raise fault("a power on oneself has none.", "range")
        return self


class ConditionTerms(Part):
    """A condition as it is given."""

    name: Name
    modifier: Bonus = 0
    advantage: Bonus = 0
    on: Annotated[tuple[Name, ...], Field(max_length=MOST_TRAITS), BeforeValidator(_as_list)] = ()
    armour: Bonus = 0
    move: Annotated[float, AfterValidator(_check_factor)] = 1
    stunned: bool = False
    each_turn: Annotated[tuple["Effect", ...], Field(max_length=MOST_EFFECTS_EACH_TURN)] = ()
    rounds: Rounds | None = None
    seconds: Seconds | None = None
    shake_off: Resistance | None = None

    def bears_on(self, trait: str) -> bool:
        return not self.on or fold(trait) in map(fold, self.on)

    @property
    def depth(self) -> int:
        return 1 + max((e.condition.depth for e in self.each_turn if e.condition), default=0)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.rounds and self.seconds:
            raise fault("give rounds or seconds, and not both.", "seconds")
        if self.on and not (self.modifier or self.advantage):
            raise fault("there is no modifier to put on those traits.", "on")
        for index, effect in enumerate(self.each_turn):
            if effect.push:
                raise fault("there is nothing to be pushed from.", "each_turn", index, "push")
        if self.depth > MOST_NESTED:
            raise fault(f"conditions can give each other at most {MOST_NESTED} deep.", "each_turn")
        return self


class Effect(Part):
    """One thing that is done to whoever is caught. It has exactly one of the `KINDS`."""

    damage: OptionalName = ""
    type: OptionalName = ""  # of the damage
    wind: OptionalName = ""
    heal: OptionalName = ""
    condition: ConditionTerms | None = None
    end_condition: OptionalName = ""
    push: Length | None = None
    resist: Resistance | None = None
    hand: OptionalName = ""  # in a hex, the least poker hand

    @property
    def kind(self) -> Kind:
        return next(kind for kind in KINDS if getattr(self, kind))

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        kinds = [kind for kind in KINDS if getattr(self, kind)]
        if not kinds:
            raise fault(f"an effect needs {listed(KINDS, 'or')}.")
        if len(kinds) > 1:
            raise fault(f"this effect is {kinds[0]} already. Add another for it.", kinds[1])
        if self.type and not self.damage:
            raise fault("only damage has one.", "type")
        return self


ConditionTerms.model_rebuild()  # so that its subclasses in other modules can find `Effect`
Effects = Annotated[tuple[Effect, ...], Field(max_length=MOST_EFFECTS)]


class Power(Input):
    model_config = ConfigDict(serialize_by_alias=True)

    name: Name
    when: When = "used"
    rides_on: OptionalName = Field(default="", alias="with")  # a weapon or an attack
    takes: Literal["action", "free"] = "action"
    uses: Uses | None = None  # when it is full
    refill: Refill = "never"
    wind: OptionalName = ""  # its cost
    roll: PowerRoll | None = None
    aim: PowerAim = PowerAim.model_construct()
    effects: Effects = ()
    luck: bool = False  # a luck die on every roll, until it is used that session
    text: Annotated[Notes, Field(max_length=1000)] = ""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.when == "on_hit" and not self.rides_on:
            raise fault("name the weapon or attack that it rides on.", "with")
        if self.rides_on and self.when != "on_hit":
            raise fault("only a power that works on a hit rides on an attack.", "with")
        if self.refill != "never" and self.uses is None:
            raise fault("say how many there are to refill.", "uses")
        if self.roll and self.roll.against and self.aim.shape == "self":
            raise fault("a power on oneself has nobody to roll against.", "roll", "against")
        if self.when != "used" and self.aim.shape not in {"self", "one"}:
            raise fault("only a power that is used can catch several.", "aim", "shape")
        if self.when != "used" and self.aim.range is not None:
            raise fault("only a power that is used has one.", "aim", "range")
        if self.luck and self.when != "always":
            raise fault("only a power that is always on brings a luck die.", "luck")
        if self.when == "always":
            self._check_never_ends()
        return self

    def _check_never_ends(self) -> None:
        none = "a power that is always on has none."
        for field in ("uses", "wind", "roll"):
            if getattr(self, field) not in (None, ""):
                raise fault(none, field)
        for index, effect in enumerate(self.effects):
            if effect.condition is None:
                cause = "a power that is always on gives only conditions."
                raise fault(cause, "effects", index, effect.kind)
            if effect.resist:
                raise fault(none, "effects", index, "resist")
            for field in ("rounds", "seconds", "shake_off"):
                if getattr(effect.condition, field):
                    cause = "the conditions of a power that is always on never end."
                    raise fault(cause, "effects", index, "condition", field)
