"""Weighing a toy's powers."""

from dataclasses import replace

from combat.rules.tactics.hooks import Tactics
from combat.rules.toys.attacks.worth import WOUND_WORTH, arms_of, mark_of
from combat.rules.toys.ruleset import BRAWL, DODGE
from combat.rules.toys.state import CampaignState, Combatant, Fight, State


class ToysTactics(Tactics[Combatant, Fight, CampaignState]):
    wound_worth = WOUND_WORTH
    fighting_traits = (
        *("Dexterity", "Mobility", "Strength"),
        *(BRAWL, "Fence", "Shoot", "Throw", DODGE, "Block"),
    )
    after_move = 0.7  # a move is one of the two actions

    def attack_worth(self, state: State, one: Combatant, target: Combatant) -> float:
        return max(arm.worth(mark_of(target), state.setting.options) for arm in arms_of(one))

    def as_ordinary(self, one: Combatant) -> Combatant:
        """It keeps its reactions, of which only those that have been seen are read."""
        ordinary = super().as_ordinary(one)
        sheet = ordinary.sheet.model_copy(update={"reactions": one.sheet.reactions})
        return replace(ordinary, sheet=sheet)
