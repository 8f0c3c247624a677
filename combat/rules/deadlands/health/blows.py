"""The blows of the latest attacks on someone, and what changing one would do to the track.

Offers, previews and the commands themselves all work from these functions.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from combat.rules.commands import wounds
from combat.rules.deadlands.health.wind import scratches_for
from combat.rules.deadlands.ruleset import ROUND_SECONDS, TRACK
from combat.rules.deadlands.state import Blow, Combatant, Play, State, Struck
from combat.rules.fudge.track import DEAD, Wound

EARLIER_KEPT = 3


def severity(level: str | None) -> int:
    return TRACK.rank(level) if level else -1


def wind_marks(one: Combatant, amount: str) -> tuple[str, ...]:
    """Where each Scratch of this much Wind would land."""
    marks: list[str] = []
    for _ in range(0 if one.status == "dead" else scratches_for(amount)):
        track = (*one.wounds, *map(Wound, marks))
        marks.append(TRACK.landing("scratch", track, one.sheet.wound_boxes))
        if marks[-1] == DEAD:
            break
    return tuple(marks)


def attacks_on(one: Combatant) -> list[Struck]:
    """Oldest first."""
    return [*one.earlier, Struck(one.blows, one.struck_at)] if one.blows else []


def _keep(play: Play, who: str, attacks: Sequence[Struck]) -> None:
    *earlier, latest = [attack for attack in attacks if attack.blows] or [Struck((), 0)]
    one, kept = play.combatants[who], tuple(earlier[-EARLIER_KEPT:])
    play.put(replace(one, blows=latest.blows, struck_at=latest.at, earlier=kept))


def _is_fresh(state: State, attack: Struck) -> bool:
    """Until the round after it ends."""
    return state.setting.clock < attack.at + 2 * ROUND_SECONDS


def _wounded(attack: Struck) -> bool:
    return any(blow.landed for blow in attack.blows)


def remember_blows(play: Play, who: str, blows: Iterable[tuple[str | None, str | None]]) -> None:
    """Keep an attack for the GM to overrule, and the fresh wounds before it for Fate chips."""
    earlier = [a for a in attacks_on(play.combatants[who]) if _wounded(a) and _is_fresh(play, a)]
    _keep(play, who, [*earlier, Struck(tuple(Blow(*blow) for blow in blows), play.setting.clock)])


def forget_blows(play: Play) -> None:
    """Every wound now stands as it is: none can be overruled, or softened by a chip."""
    for who in [one.id for one in play.combatants.values() if one.blows]:
        _keep(play, who, ())


def latest_wounding(one: Combatant) -> int | None:
    """Its place among `attacks_on`."""
    return max((n for n, attack in enumerate(attacks_on(one)) if _wounded(attack)), default=None)


def close_earlier_attacks(play: Play, who: str) -> None:
    """Healing the latest wound does not open the ones before it to chips."""
    one = play.combatants[who]
    if first := latest_wounding(one):
        _keep(play, who, attacks_on(one)[first:])


def _wound_of(one: Combatant, attack: Struck, blow: Blow) -> Wound | None:
    such = [wound for wound in one.wounds if wound.level == blow.landed and wound.at >= attack.at]
    return such[-1] if such else None


def _is_marked(one: Combatant, attack: Struck, blow: Blow) -> bool:
    return one.status == "dead" if blow.landed == DEAD else bool(_wound_of(one, attack, blow))


def fresh_blows(state: State, one: Combatant) -> dict[int, Blow]:
    """The wounds that a chip can still soften, worst first, by their place in their attack."""
    number = latest_wounding(one)
    if number is None or not _is_fresh(state, attack := attacks_on(one)[number]):
        return {}
    marked = [pair for pair in enumerate(attack.blows) if _is_marked(one, attack, pair[1])]
    return dict(sorted(marked, key=lambda pair: -severity(pair[1].landed)))


def forget_cleared_blows(play: Play, before: Combatant) -> None:
    """A wound that leaves the track takes its blow along, so no other wound passes for it."""
    after, attacks = play.combatants[before.id], attacks_on(before)
    left, cleared = [(wound.level, wound.at) for wound in after.wounds], []
    for wound in before.wounds if attacks else ():
        if (wound.level, wound.at) in left:
            left.remove((wound.level, wound.at))
        else:
            cleared.append(wound)
    if attacks and before.status == "dead" and after.status != "dead":
        cleared.append(Wound(DEAD, play.setting.clock))
    for wound in cleared:
        _forget(attacks, wound)
    if cleared:
        _keep(play, before.id, attacks)


def _forget(attacks: list[Struck], wound: Wound) -> None:
    for number, attack in reversed(list(enumerate(attacks))):
        such = [n for n, blow in enumerate(attack.blows) if blow.landed == wound.level]
        if such and attack.at <= wound.at:
            # What followed a killing blow marked nothing, and goes with it.
            rest = () if wound.level == DEAD else attack.blows[such[-1] + 1 :]
            attacks[number] = replace(attack, blows=attack.blows[: such[-1]] + rest)
            return


class Change(NamedTuple):
    """What dealing another level in place of one blow comes to."""

    was: str | None
    now: str | None
    rest: tuple[Blow, ...]  # of a flurry, which land once a death is taken back
    wounds: tuple[Wound, ...]
    is_dead: bool
    attacks: list[Struck]


def changed(one: Combatant, number: int, index: int, level: str | None) -> Change:
    """If blow `index` of attack `number` had dealt this level."""
    attacks = attacks_on(one)
    attack = attacks[number]
    blows = list(attack.blows)
    old = _wound_of(one, attack, blows[index])
    was = blows[index].landed if _is_marked(one, attack, blows[index]) else None
    track = wounds.without(one.wounds, old) if old else list(one.wounds)
    is_dead = one.status == "dead" and was != DEAD

    def land(dealt: str | None, like: Wound | None = None) -> Blow:
        nonlocal is_dead
        if dealt is None or (is_dead and like is None):
            return Blow(dealt, None)
        landed = TRACK.landing(dealt, track, one.sheet.wound_boxes)
        if landed == DEAD:
            is_dead = True
        else:
            track.append(replace(like or Wound(landed, attack.at), level=landed))
        return Blow(dealt, landed)

    blows[index] = land(level, old)
    waiting = [n for n, blow in enumerate(blows) if blow.dealt and not blow.landed]
    for n in waiting:
        blows[n] = land(blows[n].dealt)
    attacks[number] = replace(attack, blows=tuple(blows))
    rest = tuple(blows[n] for n in waiting if blows[n].landed)
    return Change(was, blows[index].landed, rest, tuple(track), is_dead, attacks)


def make_change(play: Play, who: str, change: Change) -> None:
    one = play.combatants[who]
    worse = [change.now] if severity(change.now) > severity(change.was) else []
    if any(map(TRACK.is_disabling, [*worse, *(blow.landed for blow in change.rest)])):
        play.put(replace(one, fights_on=False))
    wounds.set_wounds(play, who, change.wounds, dead=change.is_dead)
    _keep(play, who, change.attacks)
