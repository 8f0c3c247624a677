"""What the GM says that failing a roll brings."""

from pydantic import ValidationError

from combat.rules.commands.conditions import offered_condition
from combat.rules.engine.fields import Input, OptionalName
from combat.rules.engine.play import AnyPlay
from combat.rules.powers.model import Effect
from combat.rules.refusal import Malformed

_KINDS = {
    "damage": "damage",
    "wind": "Wind",
    "heal": "healing",
    "condition": "a condition",
    "end_condition": "the end of a condition",
    "push": "a push",
}


class Failure(Input):
    """Any of these. `condition` names a usual one or one of the GM's own."""

    condition: OptionalName = ""
    wind: OptionalName = ""
    damage: OptionalName = ""
    type: OptionalName = ""  # of the damage

    def effects(self, play: AnyPlay) -> tuple[Effect, ...]:
        if self.damage and self.wind:
            reason = "Wind that comes with damage is ignored. Give one or the other."
            raise Malformed(reason, "failure.wind")
        effects = [Effect(damage=self.damage, type=self.type)] if self.damage else []
        effects += [Effect(wind=self.wind)] if self.wind else []
        if self.condition:
            terms = offered_condition(play, self.condition, "failure.condition")
            effects.append(Effect(condition=terms))
        try:
            return play.game.types.sheet.checker().effects(effects)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            field = str(error["loc"][-1])
            raise Malformed(
                f"{field.title()}: {error['ctx']['error']}", f"failure.{field}"
            ) from None


def named(effect: Effect) -> str:
    """One of a failure's effects, in brief."""
    if effect.damage:
        return " ".join(filter(None, (effect.damage, effect.type, "damage")))
    if effect.wind:
        return f"{effect.wind} Wind"
    return effect.condition.name if effect.condition else kind_named(effect)


def kind_named(effect: Effect) -> str:
    """As much as can be told of a foe's power before it lands."""
    return _KINDS[effect.kind]
