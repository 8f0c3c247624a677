"""The powers that are never chosen, which a forecast owns up to."""

from collections.abc import Iterable, Sequence

from combat.rules.engine.state import Combatant
from combat.rules.powers.model import Effect
from combat.rules.tactics.harm import hindrance
from combat.rules.tactics.hooks import AnyTactics
from combat.rules.words import listed

_MOST_NAMED = 8


def _counts(tactics: AnyTactics, effect: Effect) -> bool:
    if terms := effect.condition:
        return bool(hindrance(tactics, terms)) or any(
            not (each.heal or each.end_condition) and _counts(tactics, each)
            for each in terms.each_turn
        )
    return not effect.push


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)


def unused_powers(tactics: AnyTactics, fighters: Iterable[Combatant]) -> list[str]:
    """A phrase for each reason."""
    text, buffs, luck = dict[str, None](), dict[str, None](), dict[str, None]()
    for one in fighters:
        for power in tactics.usable(one):
            if power.effects and not any(_counts(tactics, effect) for effect in power.effects):
                buffs[power.name] = None
        for power in (*one.sheet.powers, *tactics.usable(one)):
            if not power.effects:
                (luck if power.luck else text)[power.name] = None
    reasons = (
        ("powers that are only text", text),
        ("powers that do not wound, heal or hinder", buffs),
        ("the luck die", luck),
    )
    return [f"{reason}: {_some(list(names))}" for reason, names in reasons if names]
