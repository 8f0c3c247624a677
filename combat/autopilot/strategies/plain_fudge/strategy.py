"""A turn: the advised attack or a better power, after the move that it needs or one into cover."""

from collections.abc import Sequence

from combat.autopilot.strategies.getting_about import as_command, search, stand_up
from combat.autopilot.strategies.plain_fudge import fudge_points
from combat.autopilot.strategies.plain_fudge.trial import TRIAL
from combat.autopilot.strategies.strategy import Move, Strategy
from combat.autopilot.strategies.using_powers import use
from combat.rules.engine.advice import MoveCloser, OpenDoor, enemies_in_order
from combat.rules.engine.scene import Point
from combat.rules.plain_fudge.attacks.advice import Advice, advise
from combat.rules.plain_fudge.attacks.reach import ARMS_LENGTH, CLOSE
from combat.rules.plain_fudge.game import FUDGE
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight, State
from combat.rules.plain_fudge.tactics import FudgeTactics
from combat.rules.plain_fudge.turns import why_not_act, why_not_move
from combat.rules.scenes.terrain import Terrain, terrain_for
from combat.rules.tactics.choosing import Choice, Limits, best_power

_MELEE = ARMS_LENGTH + 0.5  # it stretches no reach as a GM might, but places are rounded


def _has_free(one: Combatant) -> bool:
    return any(power.takes == "free" for power in one.sheet.powers)


def _better_power(state: State, one: Combatant, advice: Advice, pace: float) -> Choice | None:
    """A free power comes last and ends the turn, or there would be no end of using it."""
    can_act = not why_not_act(state, one.id)
    takes = ("free",) if not can_act else ("action",) if advice.worth else ("action", "free")
    tactics = FudgeTactics(FUDGE.under(state.setting))
    return best_power(tactics, state, one, Limits(advice.worth, pace, takes=takes))


def _take_cover(
    one: Combatant, at: Point | None, within: float | None, terrain: Terrain | None, pace: float
) -> Move | None:
    """Only where it keeps as good a shot."""
    if not (terrain and pace and at and within and within > 2 * ARMS_LENGTH):
        return None
    place = terrain.shelter(at, within, pace)
    return place and as_command(one, place)


def _use(one: Combatant, choice: Choice, terrain: Terrain | None, pace: float) -> Move:
    aim, first = choice.power.aim, choice.caught[0]
    is_shot = aim.shape == "one" and first.sheet.side != one.sheet.side and not choice.after_move
    cover = _take_cover(one, first.at, aim.range, terrain, pace) if is_shot else None
    return cover or use(one, choice, end_turn=choice.power.takes == "free" or not _has_free(one))


def _attack(
    state: State, one: Combatant, advice: Advice, terrain: Terrain | None, pace: float
) -> Move | None:
    if isinstance(advice.step, OpenDoor):
        return {"do": "door", "who": one.id, "wall": advice.step.wall, "state": "open"}
    if isinstance(advice.step, MoveCloser):
        return as_command(one, advice.step.to)
    if not (advice.weapon and (weapon := one.sheet.weapon(advice.weapon))):
        return None
    target = state.combatants[advice.target]
    attack = {"do": "attack", "who": one.id, "target": target.id, "weapon": weapon.name}
    return (
        _take_cover(one, target.at, weapon.range, terrain, pace)
        or fudge_points.on_attack(state, one, weapon, target, advice.difficulty)
        or attack | {"end_turn": not _has_free(one)}
    )


class FudgeStrategy(Strategy[Combatant, Fight, CampaignState]):
    ignores = (
        "gifts, faults and any skill that no weapon or power uses",
        "talk, grabs, surrender and running away",
        "scenery; without a floor, everyone is within reach",
    )
    tactics = FudgeTactics
    trial = TRIAL

    def waiting_for(self, state: State) -> Sequence[str]:
        return state.fight.turns[-1:] if state.fight else ()

    def reaction(self, state: State, one: Combatant) -> Move | None:
        return fudge_points.on_wound(state, one)

    def choose(self, state: State, who: str) -> Move:
        one = state.combatants[who]
        if (rise := stand_up(one)) and not why_not_move(state, who):
            return rise
        terrain = terrain_for(state, one, CLOSE)
        pace = 0 if why_not_move(state, who) else one.yards
        enemies, advice = enemies_in_order(state, one, one.last_target, terrain), Advice()
        if not why_not_act(state, who):
            advice = advise(state, one, enemies, terrain, pace, melee=_MELEE)
        if one.sheet.powers and (choice := _better_power(state, one, advice, pace)):
            return _use(one, choice, terrain, pace)
        move = _attack(state, one, advice, terrain, pace)
        if terrain and pace and not enemies:
            move = search(state, one, terrain, pace, CLOSE)
        return move or {"do": "end_turn", "who": who}
