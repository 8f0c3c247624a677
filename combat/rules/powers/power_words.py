"""Any power in a plain sentence or two, for sheets, buttons, the library and the log."""

from collections.abc import Sequence

from combat.rules.engine.game import AnyGame
from combat.rules.fudge.track import wound_label
from combat.rules.powers.model import ConditionTerms, Effect, Power, PowerAim, Resistance
from combat.rules.words import counted, duration, listed, signed

MOVES = {0: "cannot move", 0.5: "half move", 2: "double move"}
_REFILLS = {"never": "", "fight": " a fight", "session": " a session"}


def describe_power(game: AnyGame, power: Power) -> str:
    """What it does, what it takes, and then its own text."""
    return " ".join(filter(None, (what_it_does(game, power), what_it_takes(power), power.text)))


def what_it_does(game: AnyGame, power: Power) -> str:
    """Such as "A burst of 5 yards within 15 yards: Great damage." Empty if it is only text."""
    if power.when == "always":
        conditions = [effect.condition for effect in power.effects if effect.condition]
        gives = [
            ", ".join(condition_terms(game, one)) or one.name
            if one.name == power.name
            else describe_condition(game, one)
            for one in conditions
        ]
        gives += ["a luck die on every roll, until it is used that session"] * power.luck
        return _headed("Always on", "; ".join(gives))
    if power.when == "on_hit":
        whom = ", for its user" if power.aim.shape == "self" else ""
        return _headed(f"On a hit with {power.rides_on}{whom}", _effects(game, power.effects))
    if not power.effects and power.aim.shape in {"self", "one"} and power.aim.range is None:
        return ""
    return describe_effects(game, power.aim, power.effects)


def what_it_takes(power: Power) -> str:
    """Such as "Throwin' against Fair; 2 uses." Empty if it takes only an action."""
    roll, parts = power.roll, []
    if power.takes == "free" and power.when == "used":
        parts.append("takes no action")
    if roll:
        parts.append(f"{roll.trait} against {roll.difficulty or f'their {roll.against}'}")
    if power.wind:
        parts.append(f"costs {_wind(power.wind)}")
    if power.uses is not None:
        parts.append(counted(power.uses, "use") + _REFILLS[power.refill])
    words = "; ".join(parts)
    return words and f"{words[0].upper()}{words[1:]}."


def describe_effects(game: AnyGame, aim: PowerAim | None, effects: Sequence[Effect]) -> str:
    """For a hex, too. Empty if it has neither."""
    if aim is None and not effects:
        return ""
    return _headed(describe_aim(game, aim or PowerAim()), _effects(game, effects))


def describe_aim(game: AnyGame, aim: PowerAim) -> str:
    if aim.shape == "burst" and aim.range == 0:
        return f"A burst of {length(game, aim.size or 0)} round its user"
    whom = {
        "self": "On its user",
        "one": "One target",
        "enemies": "Every enemy in sight",
        "friends": "Every friend in sight",
    }.get(aim.shape) or f"A {aim.shape} of {length(game, aim.size or 0)}"
    return whom if aim.range is None else f"{whom} within {length(game, aim.range)}"


def describe_effect(game: AnyGame, effect: Effect) -> str:
    if effect.condition:
        words = describe_condition(game, effect.condition)
    elif effect.damage:
        words = " ".join(filter(None, (effect.damage, effect.type, "damage")))
    elif effect.wind:
        words = _wind(effect.wind)
    elif effect.heal:
        words = f"heals a wound up to {wound_label(effect.heal)}"
    elif effect.push:
        words = f"pushed {length(game, effect.push)}"
    else:
        words = f"ends {effect.end_condition}"
    if effect.resist:
        words += f" unless {_makes(effect.resist)}"
    return f"with {effect.hand} or better, {words}" if effect.hand else words


def describe_condition(game: AnyGame, condition: ConditionTerms) -> str:
    """Such as "Deafened (−1 on Perception) for 2 rounds"."""
    terms = ", ".join(condition_terms(game, condition))
    words = f"{condition.name} ({terms})" if terms else condition.name
    if condition.rounds:
        return f"{words} for {counted(condition.rounds, 'round')}"
    return f"{words} for {duration(condition.seconds)}" if condition.seconds else words


def length(game: AnyGame, distance: float) -> str:
    units = game.scale.units
    one = units.removesuffix("es") if units.endswith("ches") else units.removesuffix("s")
    return counted(distance, one, units)


def advantages(count: int) -> str:
    kind = "Advantage" if count > 0 else "Disadvantage"
    return counted(abs(count), kind) if abs(count) > 1 else f"{'an' if count > 0 else 'a'} {kind}"


def condition_terms(game: AnyGame, condition: ConditionTerms) -> list[str]:
    on_rolls = [signed(condition.modifier)] if condition.modifier else []
    on_rolls += [advantages(condition.advantage)] if condition.advantage else []
    terms = [f"{listed(on_rolls)} on {listed(condition.on) or 'all rolls'}"] if on_rolls else []
    if condition.armour:
        terms.append(f"{game.types.sheet.vocabulary.armour} {signed(condition.armour)}")
    if condition.move in MOVES:
        terms.append(MOVES[condition.move])
    if condition.stunned:
        terms.append("loses its turns")
    if condition.each_turn:
        each = listed(describe_effect(game, effect) for effect in condition.each_turn)
        terms.append(f"each turn {each}")
    if condition.shake_off:
        terms.append(f"until {_makes(condition.shake_off)}")
    return terms


def _effects(game: AnyGame, effects: Sequence[Effect]) -> str:
    return "; ".join(describe_effect(game, effect) for effect in effects)


def _headed(head: str, effects: str) -> str:
    return f"{head}: {effects}." if effects else f"{head}."


def _makes(roll: Resistance) -> str:
    return f"{roll.trait} makes {roll.difficulty}"


def _wind(amount: str) -> str:
    return amount if amount.lower().endswith("wind") else f"{amount} Wind"
