"""A group's turn: each member moves if it has to, and attacks its target."""

from combat.rules.engine.advice import MoveCloser, OpenDoor
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event
from combat.rules.engine.group_plan import Step
from combat.rules.engine.group_rules import Deed, Reach, Rehearsed
from combat.rules.engine.scene import Point
from combat.rules.plain_fudge.attacks.advice import advise
from combat.rules.plain_fudge.attacks.attack import Attack
from combat.rules.plain_fudge.attacks.events import Attacked
from combat.rules.plain_fudge.attacks.reach import CLOSE, farthest
from combat.rules.plain_fudge.attacks.worth import worth_of
from combat.rules.plain_fudge.powers import Damaged
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight, Play, State
from combat.rules.plain_fudge.tactics import FudgeTactics
from combat.rules.plain_fudge.turns import Move, Moved, why_not_move
from combat.rules.powers.resolving import PowerUsed
from combat.rules.ranked_turns.groups import RankedGroupRules
from combat.rules.scenes.cover import HEAVY, LEVELS
from combat.rules.scenes.doors import SetDoor
from combat.rules.scenes.terrain import terrain_for


class GroupRules(RankedGroupRules[Combatant, Fight, CampaignState]):
    cover_words = LEVELS
    tactics = FudgeTactics

    def reach(self, one: Combatant) -> Reach:
        return Reach(max(map(farthest, one.sheet.usable_weapons)), one.yards)

    def can_harm(self, state: State, one: Combatant, target: Combatant) -> bool:
        return any(worth_of(state, one, weapon, target) for weapon in one.sheet.usable_weapons)

    def can_attack(self, state: State, who: str) -> bool:
        return state.fight is not None and who not in state.fight.acted

    def can_use(self, state: State, who: str) -> bool:
        return self.can_attack(state, who)

    def move(self, who: str, to: Point) -> Command:
        return Move(who=who, to=to)

    def advise(self, state: State, one: Combatant, target: Combatant, step: Step) -> Command | None:
        if not self.can_attack(state, one.id):
            return None
        pace = one.yards if step.move == "closer" and not why_not_move(state, one.id) else 0
        advice = advise(state, one, [target], terrain_for(state, one, CLOSE), pace)
        if isinstance(advice.step, OpenDoor):
            return SetDoor(who=one.id, wall=advice.step.wall, state="open")
        if isinstance(advice.step, MoveCloser):
            return self.move(one.id, advice.step.to)
        if advice.step:
            return None
        cover = step.cover and min(step.cover, HEAVY)
        return Attack(who=one.id, weapon=advice.weapon, target=target.id, cover=cover)

    def rehearse(self, play: Play, action: Command) -> Rehearsed:
        if isinstance(action, Attack):
            return Rehearsed(f"attacks with {action.weapon}", needs_dice=True)
        action.run(play)
        return Rehearsed("", needs_dice=False)

    def deed(self, event: Event) -> Deed | None:
        if isinstance(event, Attacked):
            return None if event.is_answer else Deed("attack", event.target, event.hit)
        if isinstance(event, PowerUsed):
            return Deed("power")
        if isinstance(event, Damaged) and event.wound:
            return Deed("harm", wound=event.wound)
        return Deed("move") if isinstance(event, Moved) else None
