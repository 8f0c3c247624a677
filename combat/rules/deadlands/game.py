"""PHUDGE Deadlands, plugged into the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.commands.shared import SHARED_COMMANDS
from combat.rules.deadlands import checks, contests, moving, validation, view
from combat.rules.deadlands.attacks import shooting, striking, weapon_handling
from combat.rules.deadlands.autopilot.pilot import Pilot
from combat.rules.deadlands.characters import creation
from combat.rules.deadlands.characters.renaming import follow_renames
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.characters.skills import SKILLS
from combat.rules.deadlands.chips import fate_chips
from combat.rules.deadlands.health import damage, healing, medicine
from combat.rules.deadlands.health.blows import forget_cleared_blows, remember_blows
from combat.rules.deadlands.hexes import casting
from combat.rules.deadlands.initiative import choose_card, complex_actions, deal, holds, turns
from combat.rules.deadlands.panels import details, felt, prompts
from combat.rules.deadlands.panels.reference import REFERENCE
from combat.rules.deadlands.ruleset import LADDER, ROUND_SECONDS, TRACK
from combat.rules.deadlands.state import CampaignState, Combatant, Fight, Options, Play, State
from combat.rules.engine import sheet as core_sheet
from combat.rules.engine.game import Facts, Game
from combat.rules.engine.sheet_merge import Renames
from combat.rules.engine.validation import Problem
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.words import listed


class Deadlands(Game[Combatant, Fight, CampaignState]):
    key = "deadlands"
    title = "PHUDGE Deadlands"
    tagline = "Six-guns and hexes. Initiative by playing cards, Jokers and interrupts."
    gm_title = "Marshal"
    heroes_title = "Posse"
    ladder = LADDER
    track = TRACK
    round_seconds = ROUND_SECONDS
    skill_names = SKILLS
    reference = REFERENCE

    sheet_type = Sheet
    options_type = Options
    combatant_type = Combatant
    fight_type = Fight
    setting_type = CampaignState
    autopilot = Pilot()
    commands = (
        *SHARED_COMMANDS,
        *(deal.StartAndDeal, deal.Deal, checks.Check, contests.Contest),
        *(
            choose_card.Keep,
            choose_card.KeepBestForAll,
            choose_card.AlwaysKeepBest,
            choose_card.SetCard,
        ),
        *(holds.Hold, holds.Interrupt, holds.Pass, holds.StepIn, holds.StandingAnswer),
        *(complex_actions.Act, complex_actions.Withdraw, moving.Move, moving.SimpleAction),
        *(
            weapon_handling.Draw,
            weapon_handling.QuickDraw,
            weapon_handling.Reload,
            weapon_handling.PutAway,
            weapon_handling.SetWeapon,
        ),
        *(shooting.Shoot, striking.Strike, damage.LoseWind, damage.Damage, damage.Overrule),
        *(
            medicine.Medicine,
            casting.Cast,
            fate_chips.GiveChip,
            fate_chips.SpendChip,
            fate_chips.TakeBackChips,
        ),
        *(creation.DrawCharacter, creation.CreateCharacter),
    )

    def settle(self, play: Play) -> None:
        while play.fight:
            turns.drop_the_fallen(play)
            deal.settle_cards(play)
            if not (complex_actions.settle_declaration(play) or turns.move_on(play)):
                return

    def end_turn(self, play: Play, who: str) -> None:
        turns.end_turn(play, who)

    def give_turn(self, play: Play, who: str) -> None:
        turns.give_turn(play, who)

    def fit_to_sheet(self, combatant: Combatant, before: core_sheet.Sheet | None) -> Combatant:
        if not isinstance(before, Sheet):
            weapons = weapon_handling.carried_weapons(combatant, None)
            return replace(combatant, weapons=weapons, keeps_best=not combatant.is_hero)
        return replace(combatant, weapons=weapon_handling.carried_weapons(combatant, before))

    def follow_renames(self, play: Play, before: Combatant, renames: Renames) -> None:
        follow_renames(play, before, renames)

    def after_wounds(self, play: Play, before: Combatant) -> None:
        healing.wind_the_clocks(play, before.id)
        forget_cleared_blows(play, before)

    def after_blows(self, play: Play, who: str, blows: Sequence[tuple[str, str]]) -> None:
        remember_blows(play, who, blows)

    def pass_time(self, play: Play, seconds: int) -> None:
        healing.pass_time(play, seconds)

    def after_session_change(self, play: Play) -> None:
        fate_chips.after_session_change(play)

    def flaws(self, state: State) -> Iterable[Problem]:
        return validation.flaws(state, state.fight) if state.fight else ()

    def order(self, state: State) -> Sequence[str]:
        return view.order(state)

    def describe(self, state: State, combatant: Combatant, sight: Sight) -> Facts:
        return view.describe(state, combatant, sight)

    def describe_table(self, state: State, viewer: Viewer) -> Facts:
        return view.describe_table(state, viewer)

    def backdrop(self, state: State) -> object:
        return state.setting.clock, state.fight and (state.fight.hands, state.fight.holds)

    def felt(self, state: State, view: Facts) -> Facts:
        return felt.felt(state, view)

    def prompt(self, state: State, viewer: Viewer, view: Facts) -> Facts:
        return prompts.now(state, viewer, view)

    def announcement(self, state: State, viewer: Viewer, view: Facts) -> str:
        now = prompts.now(state, viewer, view)
        holders = (
            listed(one["name"] for one in now["declared"]["waiting"]) if now["declared"] else ""
        )
        return f"{now['headline']}. Waiting for {holders}" if holders else str(now["headline"])

    def details(self, state: State, viewer: Viewer, who: str) -> Facts:
        facts = details.details(state, viewer, who)
        sheet = state.combatants[who].sheet
        return facts and {**facts, "misspellings": sheet.misspellings(SKILLS)}

    def reach(self, state: State, who: str) -> float | None:
        return None if moving.why_not_move(state, who) else state.combatants[who].sheet.pace
