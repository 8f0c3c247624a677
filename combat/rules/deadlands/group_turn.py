"""A group's turn in Deadlands.

Each member's action is declared to the holders as if it were played alone. While they are asked,
or while one of them acts, the rest of the plan waits in the fight, and then goes on by itself.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from combat.rules.deadlands.attacks.cover import COVER_WORDS, remember_cover, remembered_cover
from combat.rules.deadlands.attacks.hits import Attacked
from combat.rules.deadlands.attacks.shooting import Shoot
from combat.rules.deadlands.attacks.striking import PLAINLY_APART, Strike
from combat.rules.deadlands.attacks.weapon_handling import (
    Draw,
    Handled,
    QuickDraw,
    QuickDrew,
    Reload,
)
from combat.rules.deadlands.health.damage import Damaged
from combat.rules.deadlands.hexes.casting import HexCast
from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.complex_actions import Declared, why_not_act
from combat.rules.deadlands.initiative.settling import settle_turns
from combat.rules.deadlands.moving import Move, Moved
from combat.rules.deadlands.perception.action_options import (
    ActionOption,
    AttackOption,
    DrawOption,
    ReloadOption,
    ShootOption,
    StrikeOption,
    action_options,
)
from combat.rules.deadlands.perception.advice import Adviser
from combat.rules.deadlands.state import CampaignState, Combatant, Fight, Play, State, Turn
from combat.rules.deadlands.tactics import DeadlandsTactics
from combat.rules.engine import group_rules
from combat.rules.engine.advice import MoveCloser, OpenDoor
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event
from combat.rules.engine.group_plan import GroupPlan, Step
from combat.rules.engine.group_rules import Deed, Reach, Rehearsed
from combat.rules.engine.scene import Point
from combat.rules.engine.viewer import GM
from combat.rules.groups.steps import actions_of
from combat.rules.groups.summary import summarise
from combat.rules.powers.modifiers import has_turn_effects
from combat.rules.powers.resolving import PowerUsed
from combat.rules.refusal import Refusal
from combat.rules.scenes.cover import is_worked_out
from combat.rules.scenes.doors import SetDoor


def _flurry(one: Combatant) -> int:
    """How many shots it last fired at once."""
    return one.habit.shots if one.habit else 1


def _ways(state: State, one: Combatant) -> list[ActionOption]:
    """Weapons and fists. One shot is aimed wherever it can be."""
    ways = [
        way
        for way, why_not in action_options(state, one, GM)
        if not why_not and isinstance(way, AttackOption | DrawOption | ReloadOption)
    ]
    if _flurry(one) > 1 or not any(isinstance(w, ShootOption) and w.mode == "aimed" for w in ways):
        return list(ways)
    return [way for way in ways if not (isinstance(way, ShootOption) and way.mode == "snap")]


def _shoot(state: State, one: Combatant, way: ShootOption, target: Combatant, step: Step) -> Shoot:
    is_measured = one.at is not None and target.at is not None
    usual = None if is_worked_out(state) else remembered_cover(state, target)
    cover = usual if step.cover is None else min(step.cover, len(COVER_WORDS) - 1)
    shoot = Shoot(
        who=one.id,
        weapon=way.weapon,
        mode=way.mode,
        targets=(target.id,),
        shots=min(way.most_shots, _flurry(one)),
        range=one.habit.range if one.habit and not is_measured else None,
    )
    return (
        shoot if cover is None else shoot.model_copy(update={"cover": cover, "states_cover": True})
    )


class _Volley:
    """Attacks that leave no moment to spend a chip in count as one, so each wound can be saved."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._struck: set[str] = set()

    @contextmanager
    def at(self, targets: Iterable[str]) -> Iterator[None]:
        """One member's own cover is not remembered for the next."""
        play, cover = self._play, self._play.running.cover
        before = [play.combatants[who] for who in targets if who in play.combatants]
        yield
        play.running.cover = cover
        for was in before:
            if (now := play.combatants[was.id]).blows is was.blows:
                continue
            if was.id in self._struck:
                play.put(replace(now, blows=was.blows + now.blows, earlier=was.earlier))
            self._struck.add(was.id)


def _take_turn(play: Play, who: str, steps: dict[str, Step], volley: _Volley) -> None:
    """Unless it has to wait for the holders, its step is then done with."""
    for action in actions_of(play, who, steps):
        # This may be running inside a holder's command, which a refusal must not block.
        with volley.at(filter(None, [steps[who].target])), suppress(Refusal):
            action.run(play)
        if play.running.declaration:
            return
    del steps[who]
    if play.combatants[who].is_up:
        turns.end_turn(play, who)


def _carry_on(play: Play, plan: GroupPlan, volley: _Volley) -> None:
    fight, steps = play.running, dict(plan.steps)
    coming = iter(turns.still_to_act(play, fight))
    while fight.round == plan.round and not fight.declaration and fight.current in steps:
        _take_turn(play, fight.current, steps, volley)
        if fight.declaration:
            break
        # With no holders, nothing can come between two members, and settling would only cost time.
        place, who = next(coming, (None, ""))
        is_next = who in steps and not (fight.turns or fight.holds)
        if place and is_next and not has_turn_effects(play.combatants[who]):
            fight.reached = max(place, fight.reached or place)
            turns.begin_turn(fight, Turn(who=who))
        else:
            settle_turns(play)
            coming = iter(turns.still_to_act(play, fight))
    able = {one.id for one in play.fighters() if one.is_up and not one.seat}
    left = {who: step for who, step in steps.items() if who in able}
    fight.group_plan = replace(plan, steps=left) if left and fight.round == plan.round else None


def resume(play: Play, plan: GroupPlan) -> None:
    """After any command while a plan waits. One blow and the next declaration need no summary."""
    volley, declared, since = _Volley(play), play.running.declaration, len(play.told)
    if declared and declared.who in plan.steps:
        with volley.at(declared.targets):
            settle_turns(play)
    else:
        settle_turns(play)
        since = len(play.told)
    _carry_on(play, plan, volley)
    summarise(play, plan.group, since, least=3)


class GroupRules(group_rules.GroupRules[Combatant, Fight, CampaignState]):
    cover_words = COVER_WORDS
    tactics = DeadlandsTactics

    def coming(self, state: State) -> Iterable[str]:
        fight = state.fight
        if fight is None or len(fight.turns) != 1 or fight.declaration:
            return ()
        return (fight.turns[0].who, *(who for _, who in turns.still_to_act(state, fight)))

    def reach(self, one: Combatant) -> Reach:
        """A gun is counted on as far as medium range."""
        guns = (2 * weapon.range for weapon in one.sheet.weapons if weapon.is_ranged)
        return Reach(max([PLAINLY_APART, *guns]), one.pace)

    def can_attack(self, state: State, who: str) -> bool:
        turn = state.fight.turns[-1] if state.fight else None
        return bool(turn and (turn.quick_drawn or not turn.spent))

    def can_use(self, state: State, who: str) -> bool:
        return not why_not_act(state, who)

    def cover_of(self, state: State, target: Combatant) -> int:
        return remembered_cover(state, target)

    def set_cover(self, play: Play, cover: Mapping[str, int]) -> None:
        for who, level in cover.items():
            remember_cover(play, [who], min(level, len(COVER_WORDS) - 1))

    def move(self, who: str, to: Point) -> Command:
        return Move(who=who, to=to)

    def advise(self, state: State, one: Combatant, target: Combatant, step: Step) -> Command | None:
        adviser = Adviser(state, one, target, stays=step.move != "closer")
        advice = adviser.best(_ways(state, one) if self.can_attack(state, one.id) else ())
        match way := advice and advice.choice:
            case MoveCloser():
                return self.move(one.id, way.to) if way.to != one.at else None
            case OpenDoor():
                return SetDoor(who=one.id, wall=way.wall, state="open")
            case ShootOption():
                to = adviser.shelter(way)
                return self.move(one.id, to) if to else _shoot(state, one, way, target, step)
            case StrikeOption():
                return Strike(who=one.id, target=target.id, weapon=way.weapon or None)
            case DrawOption():
                draw = QuickDraw if adviser.is_quick_draw_wise(way) else Draw
                return draw(who=one.id, weapon=way.weapon)
            case ReloadOption():
                return Reload(who=one.id, weapon=way.weapon)
        return None

    def rehearse(self, play: Play, action: Command) -> Rehearsed:
        match action:
            case Shoot():
                words = f"fires {action.shots} shots" if action.shots > 1 else "fires"
                return Rehearsed(words, needs_dice=True)
            case Strike():
                return Rehearsed("strikes", needs_dice=True)
            case QuickDraw():
                return Rehearsed("quick-draws, to attack if in time", needs_dice=True)
            case Draw() | Reload():
                action.resolve(play)
                return Rehearsed(f"{action.do}s", needs_dice=False)
        action.run(play)
        return Rehearsed("", needs_dice=False)

    def play(self, play: Play, plan: GroupPlan) -> None:
        _carry_on(play, plan, _Volley(play))

    def deed(self, event: Event) -> Deed | None:
        match event:
            case Attacked():
                wounds = event.blow == "full" and not event.already_dead
                return Deed("attack", event.target, event.hit, (wounds and event.wound) or "")
            case Moved():
                return Deed("move")
            case Handled() | QuickDrew():
                is_reload = isinstance(event, Handled) and event.how == "reloaded"
                return Deed("reload" if is_reload else "draw")
            case PowerUsed() | HexCast():
                return Deed("power")
            case Damaged(wound=str(wound)):
                return Deed("harm", wound=wound)
            case Declared():
                return Deed("declare")
        return None
