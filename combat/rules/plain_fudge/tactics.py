"""Weighing powers against weapons."""

from combat.rules.engine.game import AnyGame
from combat.rules.plain_fudge.attacks.worth import worth_of, wound_worth
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight, State
from combat.rules.tactics.hooks import Tactics


class FudgeTactics(Tactics[Combatant, Fight, CampaignState]):
    def __init__(self, game: AnyGame) -> None:
        """Any of the campaign's skills may be one to fight with."""
        super().__init__(game)
        self.wound_worth = wound_worth(game.ruleset.track)
        self.fighting_traits = game.ruleset.skills or game.ruleset.attributes

    def attack_worth(self, state: State, one: Combatant, target: Combatant) -> float:
        return max(worth_of(state, one, weapon, target) for weapon in one.sheet.usable_weapons)
