"""Remembering a roll, so that it can be offered again."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from combat.rules.engine.play import AnyPlay
from combat.rules.engine.recent_roll import RecentRoll
from combat.rules.engine.sheet import renamed
from combat.rules.engine.sides import opposed_to
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_veiled

MOST_RECENT = 3  # of each character, for its player and again for the GM


def remember(play: AnyPlay, who: str, roll: RecentRoll) -> None:
    one = play.combatants[who]
    trait = one.sheet.trait(roll.trait)[0]
    latest = (r.number for other in play.combatants.values() for r in other.recent_rolls)
    roll = replace(
        roll,
        trait=trait,
        is_listed=trait in one.sheet.listed_traits(),
        by_gm=play.sender.is_gm,
        number=max(latest, default=0) + 1,
        fought_at=play.setting.clock if play.fight else None,
    )
    theirs = [r for r in one.recent_rolls if r.by_gm != roll.by_gm]
    ours = [r for r in one.recent_rolls if r.by_gm == roll.by_gm]
    # It keeps its place, so that the buttons do not swap under the hand.
    same = next((n for n, r in enumerate(ours) if _is_alike(r, roll)), len(ours))
    ours[same : same + 1] = [roll]
    if len(ours) > MOST_RECENT:
        ours.remove(min(ours, key=lambda r: r.number))
    play.put(replace(one, recent_rolls=(*theirs, *ours)))


def rename_recent_traits(play: AnyPlay, who: str, traits: Mapping[str, str]) -> None:
    """In its own rolls, and in those that others make against it."""
    edited = play.combatants[who]
    for one in tuple(play.combatants.values()):
        if (rolls := tuple(_renamed(one, edited, traits))) != one.recent_rolls:
            play.put(replace(one, recent_rolls=rolls))


def _renamed(one: Combatant, edited: Combatant, traits: Mapping[str, str]) -> Iterator[RecentRoll]:
    """A roll is forgotten if one name no longer fits all its opponents, or the name is a secret."""
    is_across = edited.sheet.side == opposed_to(one.sheet.side)
    for roll in one.recent_rolls:
        against = renamed(roll.against, traits)
        is_opponent = edited.id in roll.targets or (roll.everyone and is_across)
        if one.id == edited.id:
            yield replace(roll, trait=renamed(roll.trait, traits))
        elif against == roll.against or not is_opponent:
            yield roll
        elif roll.targets == (edited.id,) and not (roll.everyone or is_veiled(edited)):
            yield replace(roll, against=against)


def _is_alike(first: RecentRoll, second: RecentRoll) -> bool:
    return all(
        getattr(first, field) == getattr(second, field)
        for field in ("trait", "against", "targets", "everyone")
    )
