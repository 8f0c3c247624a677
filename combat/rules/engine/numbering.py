"""Keeping the numbers of hidden foes apart from those in sight.

Foes in sight are numbered as if the hidden were not there, so it is the hidden who give way.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from combat.rules.engine.events import Event
from combat.rules.engine.fields import read
from combat.rules.engine.sheet import free_name, unnumbered
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_unseen

if TYPE_CHECKING:
    from combat.rules.engine.play import AnyPlay

LURKING = "lurking"  # begins the id of a foe that arrives hidden


class Renumbered(Event, kind="renumbered"):
    says = "is now called {name}"
    tone = "quiet"
    name: str


def _number(one: Combatant) -> int:
    return int(one.name.removeprefix(unnumbered(one.name)) or 0)


def in_order_of_number(cast: Iterable[Combatant]) -> list[Combatant]:
    return sorted(cast, key=lambda one: (unnumbered(one.name), _number(one)))


def _was_never_seen(one: Combatant) -> bool:
    """And was numbered by the table. One whose id was chosen keeps its name."""
    is_in_fog = one.sighting == "never" and not one.hidden
    return one.id.startswith(f"{LURKING}-") or (is_in_fog and not one.sheet.id)


def _rename(play: "AnyPlay", one: Combatant, name: str) -> None:
    sheet = read(type(one.sheet), one.sheet.model_dump() | {"name": name})
    play.confide(Renumbered(who=one.name, name=name), play.put(replace(one, sheet=sheet)))


def hidden_numbered_last(cast: Sequence[Combatant]) -> list[Combatant]:
    """Those in sight get the lowest of their kind's numbers, which leaves no telling gap.

    Ids that were made from the names go with the names. One that was chosen stays.
    """
    kinds: dict[str, list[Combatant]] = {}
    for one in sorted(cast, key=_number):
        kinds.setdefault(unnumbered(one.name), []).append(one)
    in_place_of = {}
    for kind in kinds.values():
        keeps_ids = any(one.sheet.id for one in kind)
        for one, place in zip(sorted(kind, key=is_unseen), kind, strict=True):
            if one is not place:
                sheet = one.sheet.edited({"name": place.name})
                in_place_of[place.id] = replace(
                    one, id=one.id if keeps_ids else place.id, sheet=sheet
                )
    return [in_place_of.get(one.id, one) for one in cast]


def renumber_hidden(play: "AnyPlay") -> None:
    """A hidden foe whose number is now in sight takes the next free one."""
    in_sight = {one.name for one in play.combatants.values() if not is_unseen(one)}
    names = {one.name for one in play.combatants.values()}
    for one in [one for one in play.combatants.values() if is_unseen(one)]:
        if one.name in in_sight and _number(one):
            names.add(name := free_name(one.name, names))
            _rename(play, one, name)


def renumber_for_reveal(play: "AnyPlay", who: str) -> None:
    """Give it the lowest number that those in hiding have, or its own would tell of them."""
    one = play.combatants[who]
    hidden = [other for other in play.combatants.values() if is_unseen(other)]
    in_sight = {other.name for other in play.combatants.values() if not is_unseen(other)}
    if one.name in in_sight:
        _rename(play, one, free_name(one.name, in_sight | {other.name for other in hidden}))
        one = play.combatants[who]
    # A foe that was seen before it hid is known by its number.
    earlier = [
        other
        for other in hidden
        if _was_never_seen(one)
        and _was_never_seen(other)
        and unnumbered(other.name) == unnumbered(one.name)
        and _number(other) < _number(one)
        and other.id != who
        and other.name not in in_sight
    ]
    if first := min(earlier, key=_number, default=None):
        _rename(play, one, first.name)
        _rename(play, first, one.name)
