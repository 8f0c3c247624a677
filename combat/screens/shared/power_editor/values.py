"""A saved power as a draft's values, from which `sentences.py` writes the same power again.

A key is the path to a field. A list's value is the ids of its entries, so that removing one
moves no other. An optional clause is there while its key, which ends in "?", has a value.
"""

from collections.abc import Sequence

from combat.rules.powers.model import ConditionTerms, Effect, Power, PowerAim, Resistance
from combat.rules.words import DAY, HOUR, MINUTE

OPPOSED = "opposed"  # in place of a difficulty
SECONDS_IN = {"seconds": 1, "minutes": MINUTE, "hours": HOUR, "days": DAY}


def power_values(power: Power) -> dict[str, str]:
    roll = power.roll
    values = {
        "name": power.name,
        "when": power.takes if power.when == "used" else power.when,
        "takes": power.takes,
        "refill": power.refill,
        **({"with": power.rides_on} if power.rides_on else {}),
        **_clause("uses", power.uses),
        **_clause("wind", power.wind),
        **_clause("text", power.text),
        "luck?": "yes" if power.luck else "",
        "roll?": "yes" if roll else "",
        **aim_values(power.aim),
        **effect_values("effects", power.effects),
    }
    if roll:
        values |= {"roll.trait": roll.trait, "roll.difficulty": roll.difficulty or OPPOSED}
        values |= {"roll.against": roll.against} if roll.against else {}
    return values


def aim_values(aim: PowerAim) -> dict[str, str]:
    size = {} if aim.size is None else {"aim.size": _written(aim.size)}
    return {"aim.shape": aim.shape, **size, **_clause("aim.range", aim.range)}


def effect_values(key: str, effects: Sequence[Effect]) -> dict[str, str]:
    values = {key: _ids(effects)}
    for index, effect in enumerate(effects):
        at = f"{key}.{index}."
        values[f"{at}kind"] = effect.kind
        if effect.condition:
            values |= _condition_values(f"{at}condition.", effect.condition)
        else:
            values[at + effect.kind] = _written(getattr(effect, effect.kind))
        values |= {f"{at}type": effect.type} if effect.type else {}
        values |= _clause(f"{at}hand", effect.hand) | _roll(f"{at}resist", effect.resist)
    return values


def _condition_values(at: str, terms: ConditionTerms) -> dict[str, str]:
    count, unit = terms.rounds, "rounds" if terms.rounds else "ended"
    for name, seconds in SECONDS_IN.items():
        if terms.seconds and not terms.seconds % seconds:
            count, unit = terms.seconds // seconds, name
    return {
        f"{at}name": terms.name,
        f"{at}unit": unit,
        **({f"{at}count": str(count)} if count else {}),
        **_clause(f"{at}modifier", terms.modifier or None),
        **_clause(f"{at}advantage", terms.advantage or None),
        f"{at}on": _ids(terms.on) or "0",
        **{f"{at}on.{index}": trait for index, trait in enumerate(terms.on or [""])},
        **_clause(f"{at}armour", terms.armour or None),
        **_clause(f"{at}move", None if terms.move == 1 else terms.move),
        f"{at}stunned?": "yes" if terms.stunned else "",
        **effect_values(f"{at}each_turn", terms.each_turn),
        **_roll(f"{at}shake_off", terms.shake_off),
    }


def _roll(key: str, roll: Resistance | None) -> dict[str, str]:
    if roll is None:
        return {f"{key}?": ""}
    return {f"{key}?": "yes", f"{key}.trait": roll.trait, f"{key}.difficulty": roll.difficulty}


def _clause(key: str, value: str | float | None) -> dict[str, str]:
    if value is None or value == "":
        return {f"{key}?": ""}
    return {f"{key}?": "yes", key: _written(value)}


def _written(value: str | float) -> str:
    return value if isinstance(value, str) else str(value).removesuffix(".0")


def _ids(entries: Sequence[object]) -> str:
    return " ".join(map(str, range(len(entries))))
