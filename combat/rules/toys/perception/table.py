"""What a seat knows of an Accursed Toys table."""

from collections.abc import Mapping
from dataclasses import dataclass

from combat.rules.engine.losses import Loss
from combat.rules.fudge.track import Wound
from combat.rules.memo import cached_property
from combat.rules.ranked_turns.perception import RankedPerception
from combat.rules.toys import turns
from combat.rules.toys.perception.action_options import ActionOptions, action_options
from combat.rules.toys.perception.losses import loss_of
from combat.rules.toys.perception.repair_options import (
    RepairOption,
    WoundToMend,
    repair_in_hand,
    repairs_by,
    wounds_to_mend,
)
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.repairs.repair_job import actions_needed
from combat.rules.toys.state import CampaignState, Combatant, Fight


@dataclass(frozen=True)
class SeenRepair:
    """A repair that is under way. The last two are known only with the target's sheet."""

    target: str
    done: int
    needed: int | None = None
    wound: Wound | None = None


class Perception(RankedPerception[Combatant, Fight, CampaignState, Seen]):
    seen_type = Seen

    def actions_left(self, one: Seen) -> int:
        return turns.actions_left(self._state, one.id)

    def action_options(self) -> ActionOptions | None:
        """For the toy whose turn it is, if the seat controls it."""
        one, state = self.current, self._state
        if one is None or not one.is_controlled:
            return None
        return action_options(state, state.combatants[one.id], self.viewer)

    @property
    def loss(self) -> Loss | None:
        one, state = self.current, self._state
        if one is None or not one.is_controlled:
            return None
        work = repair_in_hand(state, state.combatants[one.id], self.viewer)
        return loss_of(work) if work else None

    def repair_options(self, who: str) -> tuple[RepairOption, ...]:
        """The repairs that a toy could take on, if the seat controls it."""
        if not self.find(who).is_controlled:
            return ()
        return repairs_by(self._state, self._state.combatants[who], self.viewer)

    def wounds_to_mend(self, one: Seen) -> tuple[WoundToMend, ...]:
        return wounds_to_mend(self._state, self._state.combatants[one.id], self.viewer)

    @cached_property
    def repairs(self) -> Mapping[str, SeenRepair]:
        """By repairer, where the seat knows of both toys."""
        state, repairs = self._state, {}
        for who, work in state.fight.work.items() if state.fight else ():
            target = self.combatants.get(work.target)
            if target is None or who not in self.combatants:
                continue
            needed = max(actions_needed(state.combatants[work.target]), work.done + 1)
            known = (needed, work.wound) if target.sheet else (None, None)
            repairs[who] = SeenRepair(work.target, work.done, *known)
        return repairs
