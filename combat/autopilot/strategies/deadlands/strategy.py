"""Who is waited for in a Deadlands fight, and what they answer."""

from collections.abc import Sequence

from combat.autopilot.strategies.deadlands.trial import TRIAL
from combat.autopilot.strategies.deadlands.turn import has_an_attack, take_turn
from combat.autopilot.strategies.strategy import Move, Strategy
from combat.rules.deadlands.initiative.deal import why_not_deal
from combat.rules.deadlands.initiative.holds import why_not_interrupt
from combat.rules.deadlands.state import CampaignState, Combatant, Fight, State
from combat.rules.deadlands.tactics import DeadlandsTactics
from combat.rules.engine.play import NO_FIGHT
from combat.rules.engine.sides import side_of
from combat.rules.refusal import Refusal


class DeadlandsStrategy(Strategy[Combatant, Fight, CampaignState]):
    ignores = (
        "Fate chips, Medicine and a hex's backlash",
        "talk, grabs, surrender and running away",
        "scenery; without a floor, all are at short range and within a fist's reach",
    )
    tactics = DeadlandsTactics
    trial = TRIAL

    def waiting_for(self, state: State) -> Sequence[str]:
        fight = state.fight
        if fight is None:
            return ()
        choosing = [hand.members[0] for hand in fight.hands if not hand.kept]
        if fight.declaration:
            return [*choosing, *fight.declaration.waiting]
        return [*choosing, fight.turns[-1].who] if fight.turns else choosing

    def chore(self, state: State) -> Move | None:
        if state.fight is None or state.fight.phase != "deal":
            return None
        if reason := why_not_deal(state):
            raise Refusal(reason)
        return {"do": "deal"}

    def choose(self, state: State, who: str) -> Move:
        fight, one = state.fight, state.combatants[who]
        if fight is None:
            raise Refusal(NO_FIGHT)
        if (hand := fight.hand_of(who)) and not hand.kept:
            return {"do": "keep", "who": who}
        if fight.declaration:
            # Even a lost roll gives a turn straight after, so only having no use for one says no.
            is_open = not why_not_interrupt(state, who, side_of(one))
            return {
                "do": "interrupt" if is_open and has_an_attack(state, one) else "pass",
                "who": who,
            }
        return take_turn(state, fight, one)
