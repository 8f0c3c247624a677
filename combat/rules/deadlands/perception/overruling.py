"""The blows of the latest attack on a combatant, and what the Marshal could make of each."""

from dataclasses import dataclass

from combat.rules.deadlands.health.blows import Change
from combat.rules.deadlands.health.damage import label_of, marks_in_words, overruled
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import Combatant


@dataclass(frozen=True)
class Ruling:
    level: str  # as `overrule` takes it
    label: str  # it says so if the track would show something else
    is_current: bool


def marks_after(change: Change) -> str:
    """What the track shows once a blow has been changed, in words."""
    rest = marks_in_words([blow.landed for blow in change.rest if blow.landed])
    return label_of(change.now) + (f", then {rest} from later shots" if rest else "")


def rulings_by_blow(one: Combatant) -> tuple[tuple[Ruling, ...], ...]:
    return tuple(
        tuple(_ruling(one, index, level) for level in (None, *TRACK.levels))
        for index in range(len(one.blows))
    )


def _ruling(one: Combatant, index: int, level: str | None) -> Ruling:
    label, marks = label_of(level), marks_after(overruled(one, index, level))
    said = label if marks == label else f"{label}: marks {marks}"
    return Ruling(level or "none", said[0].upper() + said[1:], one.blows[index].dealt == level)
