"""One member's step, as the game's ordinary actions."""

import math
from collections import Counter
from collections.abc import Iterator

from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.group_plan import Step
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point, Wall
from combat.rules.engine.sides import enemies
from combat.rules.engine.state import Combatant
from combat.rules.fudge.ladder import Ladder
from combat.rules.groups.powers import power_action
from combat.rules.groups.targets import moves_needed, pick_target
from combat.rules.powers.modifiers import is_stunned
from combat.rules.scenes.doors import SetDoor
from combat.rules.scenes.terrain import terrain_for

_MOST_ACTIONS = 8  # more than any game's turn holds, with the doors on its way
_THERE = 0.1  # a place this near is not worth a move


class LostTarget(Event, kind="lost_target"):
    target: str = ""  # the new one, if any

    def line(self, ladder: Ladder) -> Line:
        then = f"turns to {self.target}" if self.target else "holds back"
        return self.saying(f"has lost its target, and {then}")


def _standing(play: AnyPlay, who: str | None) -> Combatant | None:
    one = play.combatants.get(who or "")
    return one if one and one.is_up and play.is_fighting(one.id) else None


def _towards(play: AnyPlay, one: Combatant, place: Point) -> Point | Wall | None:
    """As far as one move goes, or a door to open first."""
    floor, pace = play.floor, play.game.turns.reach(play, one.id)
    if not (floor and pace and one.at):
        return None
    x, y = min(max(place[0], 0), floor.width), min(max(place[1], 0), floor.height)
    if (apart := math.dist(one.at, (x, y))) < _THERE:
        return None
    if terrain := terrain_for(play, one, play.game.scale.close):
        return terrain.step_to((round(x, 2), round(y, 2)), pace)
    share, (from_x, from_y) = min(1, pace / apart), one.at
    return round(from_x + (x - from_x) * share, 2), round(from_y + (y - from_y) * share, 2)


def _turn_to_another(play: AnyPlay, one: Combatant, steps: dict[str, Step]) -> None:
    """Only to someone whom it can attack this turn. The cover was stated for the last target."""
    step = steps[one.id]
    taken = Counter(other.target or "" for other in steps.values())
    target = pick_target(play.game, play, one, enemies(play, one), taken)
    may_move = step.move == "closer" and bool(play.game.turns.reach(play, one.id))
    if target and moves_needed(play.game, play, one, target) > may_move:
        target = None
    steps[one.id] = Step(target=target.id if target else None, move=step.move, powers=step.powers)
    event = LostTarget(who=one.name, target=target.name if target else "")
    play.tell(event, one, *filter(None, [target]))


def _next_action(play: AnyPlay, who: str, steps: dict[str, Step]) -> Command | None:
    one, rules, step = play.combatants[who], play.game.groups, steps[who]
    if isinstance(step.move, tuple) and (to := _towards(play, one, step.move)):
        if isinstance(to, Wall):
            return SetDoor(who=who, wall=to.id, state="open")
        return rules.move(who, to)
    if step.target and not _standing(play, step.target) and rules.can_attack(play, who):
        _turn_to_another(play, one, steps)
    target = _standing(play, steps[who].target)
    if target is None or target is one:
        return None
    step = steps[who]
    return power_action(play, one, target, step) or rules.advise(play, one, target, step)


def actions_of(play: AnyPlay, who: str, steps: dict[str, Step]) -> Iterator[Command]:
    """Each is worked out once the one before it is played. A new target is kept in `steps`."""
    for _ in range(_MOST_ACTIONS):
        one = play.combatants[who]
        has_turn = play.running.current == who and one.is_up and not is_stunned(one)
        if not (has_turn and (action := _next_action(play, who, steps))):
            return
        yield action
