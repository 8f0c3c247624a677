"""A turn: the advised attack or a better power, after the move that it needs."""

from collections.abc import Sequence

from combat.autopilot.strategies.getting_about import search
from combat.autopilot.strategies.strategy import Move, Strategy
from combat.autopilot.strategies.using_powers import use
from combat.rules.engine.advice import MoveCloser, OpenDoor, enemies_in_order
from combat.rules.plain_fudge.attacks.advice import Advice, advise
from combat.rules.plain_fudge.attacks.reach import CLOSE
from combat.rules.plain_fudge.game import FUDGE
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight, State
from combat.rules.plain_fudge.tactics import FudgeTactics
from combat.rules.plain_fudge.turns import why_not_act, why_not_move
from combat.rules.scenes.terrain import terrain_for
from combat.rules.tactics.choosing import Limits, best_power


def _power(state: State, one: Combatant, advice: Advice, pace: float) -> Move | None:
    """A free power comes last and ends the turn, or there would be no end of using it."""
    can_act = not why_not_act(state, one.id)
    takes = ("free",) if not can_act else ("action",) if advice.worth else ("action", "free")
    tactics = FudgeTactics(FUDGE.under(state.setting))
    choice = best_power(tactics, state, one, Limits(advice.worth, pace, takes=takes))
    return choice and use(one, choice, end_turn=choice.power.takes == "free" or not _has_free(one))


def _has_free(one: Combatant) -> bool:
    return any(power.takes == "free" for power in one.sheet.powers)


class FudgeStrategy(Strategy[Combatant, Fight, CampaignState]):
    ignores = (
        "gifts, faults, Fudge points and any skill that no weapon or power uses",
        "talk, grabs, surrender and running away",
        "taking cover; without a floor, everyone is within reach",
    )
    tactics = FudgeTactics(FUDGE)

    def waiting_for(self, state: State) -> Sequence[str]:
        return state.fight.turns[-1:] if state.fight else ()

    def choose(self, state: State, who: str) -> Move:
        one, end = state.combatants[who], {"do": "end_turn", "who": who}
        terrain = terrain_for(state, one, CLOSE)
        pace = 0 if why_not_move(state, who) else one.yards
        enemies, advice = enemies_in_order(state, one, one.last_target, terrain), Advice()
        if not why_not_act(state, who):
            advice = advise(state, one, enemies, terrain, pace)
        if one.sheet.powers and (power := _power(state, one, advice, pace)):
            return power
        if isinstance(advice.step, OpenDoor):
            return {"do": "door", "who": who, "wall": advice.step.wall, "state": "open"}
        if isinstance(advice.step, MoveCloser):
            return {"do": "move", "who": who, "to": advice.step.to}
        if advice.weapon:
            attack = {"do": "attack", "who": who, "target": advice.target, "weapon": advice.weapon}
            return attack | {"end_turn": not _has_free(one)}
        if terrain and pace and not enemies:
            return search(state, one, terrain, pace, CLOSE) or end
        return end
