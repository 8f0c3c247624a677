"""Remembering a roll, so that it can be offered again."""

from dataclasses import replace

from combat.rules.engine.play import AnyPlay
from combat.rules.engine.recent_roll import RecentRoll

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


def _is_alike(first: RecentRoll, second: RecentRoll) -> bool:
    return all(
        getattr(first, field) == getattr(second, field)
        for field in ("trait", "against", "targets", "everyone")
    )
