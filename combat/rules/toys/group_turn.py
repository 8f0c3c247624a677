"""A group's turn in Accursed Toys: each toy spends its two actions on its target."""

from collections.abc import Iterable
from itertools import takewhile

from combat.rules.engine.advice import MoveCloser, OpenDoor
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event
from combat.rules.engine.group_plan import Step
from combat.rules.engine.group_rules import Deed, Reach, Rehearsed
from combat.rules.engine.scene import Point
from combat.rules.powers.resolving import PowerUsed
from combat.rules.ranked_turns.groups import RankedGroupRules
from combat.rules.scenes.doors import SetDoor
from combat.rules.toys import turns
from combat.rules.toys.attacks.attack import Attack
from combat.rules.toys.attacks.hits import Attacked
from combat.rules.toys.attacks.reach import ARMS_LENGTH
from combat.rules.toys.attacks.reactions import IMMUNE
from combat.rules.toys.attacks.worth import arms_of, mark_of
from combat.rules.toys.moving import Move, Moved
from combat.rules.toys.perception.advice import advise_against
from combat.rules.toys.powers import Damaged
from combat.rules.toys.state import CampaignState, Combatant, Fight, Play, State
from combat.rules.toys.tactics import ToysTactics


class GroupRules(RankedGroupRules[Combatant, Fight, CampaignState]):
    tactics = ToysTactics

    def coming(self, state: State) -> Iterable[str]:
        """It stops short of a toy that is mending, whose work any other action would lose."""
        mending = state.fight.work if state.fight else {}
        return takewhile(lambda who: who not in mending, super().coming(state))

    def reach(self, one: Combatant) -> Reach:
        return Reach(max(arm.reach for arm in arms_of(one)) + ARMS_LENGTH, one.inches)

    def can_harm(self, state: State, one: Combatant, target: Combatant) -> bool:
        """The plan is the GM's, who knows every immunity."""
        arms = (arm for arm in arms_of(one) if target.sheet.reactions[arm.attack.type] != IMMUNE)
        return any(arm.worth(mark_of(target), state.setting.options) for arm in arms)

    def move(self, who: str, to: Point) -> Command:
        return Move(who=who, to=to)

    def advise(self, state: State, one: Combatant, target: Combatant, step: Step) -> Command | None:
        advice = advise_against(state, one, target)
        if advice and advice.kind == "attack":
            return Attack(who=one.id, attack=advice.attack, target=target.id, cover=step.cover)
        if advice and isinstance(advice.step, OpenDoor) and step.move == "closer":
            return SetDoor(who=one.id, wall=advice.step.wall, state="open")
        if advice and isinstance(advice.step, MoveCloser) and step.move == "closer":
            return self.move(one.id, advice.step.to) if advice.step.to != one.at else None
        return None

    def rehearse(self, play: Play, action: Command) -> Rehearsed:
        if isinstance(action, Attack):
            twice = turns.actions_left(play, action.who) > 1
            return Rehearsed(f"attacks{' twice' * twice} with {action.attack}", needs_dice=True)
        action.run(play)
        return Rehearsed("", needs_dice=False)

    def deed(self, event: Event) -> Deed | None:
        if isinstance(event, Attacked):
            wound = event.wound if event.blow == "full" else ""
            return Deed("attack", event.target, event.hit, wound)
        if isinstance(event, PowerUsed):
            return Deed("power")
        if isinstance(event, Damaged) and event.wound:
            return Deed("harm", wound=event.wound)
        return Deed("move") if isinstance(event, Moved) else None
