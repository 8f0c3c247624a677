"""How Deadlands answers the shared commands' calls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.commands.grabs import loosen_grips
from combat.rules.deadlands import duels, group_turn, moving, validation
from combat.rules.deadlands.attacks import weapon_handling
from combat.rules.deadlands.characters.renaming import follow_renames
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.chips import fate_chips
from combat.rules.deadlands.health import healing
from combat.rules.deadlands.health.blows import forget_blows, forget_cleared_blows, remember_blows
from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.settling import settle_turns
from combat.rules.deadlands.state import CampaignState, Combatant, Fight, Play, State
from combat.rules.engine import hooks
from combat.rules.engine import sheet as core_sheet
from combat.rules.engine.sheet_merge import Renames
from combat.rules.engine.validation import Problem
from combat.rules.powers.hooks import Blow


class CardOrder(hooks.TurnOrder[Combatant, Fight, CampaignState]):
    def settle(self, play: Play) -> None:
        duels.settle_duel(play)
        loosen_grips(play)
        if play.fight and play.fight.group_plan:
            group_turn.resume(play, play.fight.group_plan)
        else:
            settle_turns(play)
        loosen_grips(play)  # a grabber may have fallen as its turn began

    def end_turn(self, play: Play, who: str) -> None:
        turns.end_turn(play, who)

    def give_turn(self, play: Play, who: str) -> None:
        turns.give_turn(play, who)

    def order(self, state: State) -> Sequence[str]:
        """While cards are being chosen it is the order of joining, which gives nothing away."""
        fight = state.fight
        if fight and fight.stage == "choose":
            dealt = {who for hand in fight.hands for who in hand.members}
            return [who for who in state.combatants if who in dealt]
        return [who for _, who in turns.card_order(state)]

    def why_not_move(self, state: State, who: str) -> str | None:
        return moving.why_not_move(state, who)

    def spend_move(self, play: Play, who: str) -> None:
        moving.spend_move(play)

    def reach(self, state: State, who: str) -> float | None:
        return None if moving.why_not_move(state, who) else state.combatants[who].pace

    def problems(self, state: State) -> Iterable[Problem]:
        return validation.problems(state, state.fight) if state.fight else ()


class WoundRules(hooks.WoundRules[Combatant, Fight, CampaignState]):
    def after_wounds(self, play: Play, before: Combatant) -> None:
        healing.wind_the_clocks(play, before.id)
        forget_cleared_blows(play, before)

    def after_blows(self, play: Play, who: str, blows: Sequence[Blow]) -> None:
        remember_blows(play, who, blows)


class Upkeep(hooks.Upkeep[Combatant, Fight, CampaignState]):
    def follow_renames(self, play: Play, before: Combatant, renames: Renames) -> None:
        follow_renames(play, before, renames)

    def fit_to_sheet(self, combatant: Combatant, before: core_sheet.Sheet | None) -> Combatant:
        if not isinstance(before, Sheet):
            weapons = weapon_handling.carried_weapons(combatant, None)
            return replace(combatant, weapons=weapons, keeps_best=not combatant.is_hero)
        return replace(combatant, weapons=weapon_handling.carried_weapons(combatant, before))

    def pass_time(self, play: Play, seconds: int) -> None:
        healing.pass_time(play, seconds)

    def after_session_change(self, play: Play) -> None:
        fate_chips.after_session_change(play)
        if not (play.setting.in_session or play.fight):
            forget_blows(play)
