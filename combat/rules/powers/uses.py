"""How many uses of each power are left, and when they come back."""

from collections.abc import Mapping
from dataclasses import replace

from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet import Sheet, renamed
from combat.rules.engine.state import C
from combat.rules.powers.model import Power, Refill


def spend_use(play: AnyPlay, who: str, power: Power) -> None:
    if power.uses is not None:
        one = play.combatants[who]
        spent = {**one.uses_spent, power.name: one.uses_spent.get(power.name, 0) + 1}
        play.put(replace(one, uses_spent=spent))


def refill_powers(play: AnyPlay, occasion: Refill) -> None:
    for one in [one for one in play.combatants.values() if one.uses_spent]:
        full = {power.name for power in one.sheet.powers if power.refill == occasion}
        if not full.isdisjoint(one.uses_spent):
            spent = {name: count for name, count in one.uses_spent.items() if name not in full}
            play.put(replace(one, uses_spent=spent))


def with_uses_refitted(one: C, before: Sheet, renames: Mapping[str, str]) -> C:
    """After an edit. A power keeps its count, unless it is given another number of uses."""
    spent = {}
    for name, count in one.uses_spent.items():
        was, now = before.power(name), one.sheet.power(renamed(name, renames))
        if was and now and was.uses == now.uses:
            spent[now.name] = count
    return one if spent == one.uses_spent else replace(one, uses_spent=spent)
