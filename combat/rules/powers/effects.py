"""What each effect does to one combatant."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.commands import wounds
from combat.rules.commands.conditions import end_condition, give_condition
from combat.rules.engine.events import Event, Line
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point, Scene
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Track, Wound
from combat.rules.powers.hooks import Blow, Source
from combat.rules.powers.model import Effect
from combat.rules.powers.resisting import resists
from combat.rules.powers.waiting import put_off
from combat.rules.scenes.geometry.barriers import stop_short


class Pushed(Event, kind="pushed"):
    rule = "powers"
    far: float | None = None  # only where there is no floor to show it on
    units: str = ""

    def line(self, ladder: Ladder) -> Line:
        return self.saying("is pushed back" + (f" {self.far:g} {self.units}" if self.far else ""))


def wound_healed(track: Track, marked: Iterable[Wound], level: str) -> Wound | None:
    """The worst wound of that level or less, and of several such the latest."""
    such = [wound for wound in marked if track.rank(wound.level) <= track.rank(level)]
    return max(reversed(such), key=lambda wound: track.rank(wound.level), default=None)


def pushed_to(floor: Scene, origin: Point, at: Point, far: float) -> Point:
    """Straight away from the origin, as far as the walls and the floor's edge allow."""
    if not (apart := math.dist(origin, at)):
        return at
    steps = [(at[axis] - origin[axis]) / apart for axis in (0, 1)]
    for start, step, side in zip(at, steps, (floor.width, floor.height), strict=True):
        if step:
            far = min(far, ((side if step > 0 else 0) - start) / step)
    x, y = (start + step * far for start, step in zip(at, steps, strict=True))
    to = min(abs(round(x, 2)), floor.width), min(abs(round(y, 2)), floor.height)
    return stop_short(floor, at, to)


def suffer(play: AnyPlay, who: str, effects: Sequence[Effect], source: Source) -> list[Blow]:
    """Each effect in turn: its resistance, and then its own dice. The dead suffer no more.

    A condition that is given here does nothing until a turn begins, so effects never chain.
    If a resistance waits for its player, that effect and those after it are put off.
    """
    blows: list[Blow] = []
    is_sure_to_damage = any(effect.damage and not effect.resist for effect in effects)
    for index, effect in enumerate(effects):
        if play.combatants[who].status == "dead":
            break
        ignores_wind = bool(blows) or is_sure_to_damage  # as it comes with real damage
        if effect.resist:
            rest = tuple(e for e in effects[index:] if not (e.wind and ignores_wind))
            if not (effect.wind and ignores_wind) and put_off(play, who, source.later(rest)):
                break
            if resists(play, who, effect.resist, source.name):
                continue
        if effect.damage:
            blows.append(play.game.powers.damage(play, who, effect, source))
        elif not (effect.wind and ignores_wind):
            _apply(play, who, effect, source)
    return blows


def _apply(play: AnyPlay, who: str, effect: Effect, source: Source) -> None:
    if effect.wind:
        play.game.powers.lose_wind(play, who, effect.wind)
    elif effect.heal:
        _heal(play, who, effect.heal, source.name_on_sheet or source.name)
    elif effect.condition:
        give_condition(play, who, effect.condition)
    elif effect.end_condition:
        end_condition(play, who, effect.end_condition)
    elif effect.push:
        _push(play, who, effect.push, source)


def _heal(play: AnyPlay, who: str, level: str, cause: str) -> None:
    before = play.combatants[who]
    if wound := wound_healed(play.game.ruleset.track, before.wounds, level):
        wounds.set_wounds(play, who, wounds.without(before.wounds, wound))
        mended = wounds.Mended(who=before.name, level=wound.level, cause=cause)
        wounds.tell_of_wounds(play, before, mended)


def _push(play: AnyPlay, who: str, far: float, source: Source) -> None:
    """Someone at the very centre of a burst is pushed away from its user."""
    one, floor, origin = play.combatants[who], play.floor, source.origin
    if origin == one.at and source.user:
        origin = play.combatants[source.user].at
    if not (floor and one.at and origin):
        play.tell(Pushed(who=one.name, far=far, units=play.game.scale.units), one)
    elif (to := pushed_to(floor, origin, one.at, far)) != one.at:
        play.put(replace(one, at=to))
        play.tell_of_place(Pushed(who=one.name), one)
