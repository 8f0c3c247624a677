"""Accursed Toys, plugged into the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.commands.shared import SHARED_COMMANDS
from combat.rules.engine import sheet as core_sheet
from combat.rules.engine.game import Facts, Game
from combat.rules.engine.sheet_merge import Renames
from combat.rules.engine.validation import Problem, each, strangers
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.track import Wound
from combat.rules.toys import checks, moving, turns, view
from combat.rules.toys.attacks import attack
from combat.rules.toys.autopilot.pilot import Pilot
from combat.rules.toys.characters import body_parts, building
from combat.rules.toys.characters.renaming import follow_renames
from combat.rules.toys.characters.sheet import Sheet
from combat.rules.toys.characters.skills import SKILLS
from combat.rules.toys.panels import details, felt, prompts
from combat.rules.toys.panels.reference import REFERENCE
from combat.rules.toys.repairs import repair as repairs
from combat.rules.toys.repairs import under_way
from combat.rules.toys.ruleset import LADDER, ROUND_SECONDS, TRACK
from combat.rules.toys.state import CampaignState, Combatant, Fight, Options, Play, State


class Toys(Game[Combatant, Fight, CampaignState]):
    key = "toys"
    title = "Accursed Toys"
    tagline = "Living toys on a bedroom floor. Two actions a turn, torn seams and quick repairs."
    heroes_title = "Toys"
    ladder = LADDER
    track = TRACK
    round_seconds = ROUND_SECONDS
    units = "inches"
    mat_size = (96, 72)  # eight feet by six
    token_size = 4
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
        *(building.Add, building.Edit, body_parts.GiveWound, body_parts.MoveWound),
        *(moving.Move, checks.Check, attack.Attack, repairs.Repair),
    )

    def settle(self, play: Play) -> None:
        if play.fight:
            under_way.abandon_what_is_lost(play)
            turns.drop_the_fallen(play)
            turns.move_on(play)

    def end_turn(self, play: Play, who: str) -> None:
        turns.end_turn(play, who)

    def give_turn(self, play: Play, who: str) -> None:
        turns.give_turn(play, who)

    def fit_to_sheet(self, combatant: Combatant, before: core_sheet.Sheet | None) -> Combatant:
        if not isinstance(before, Sheet):
            return combatant
        # A reaction that the GM has changed is one that nobody has seen.
        reactions = combatant.sheet.reactions
        seen = tuple(k for k in combatant.seen_against if reactions[k] == before.reactions[k])
        return replace(combatant, wounds=body_parts.refitted_wounds(combatant), seen_against=seen)

    def follow_renames(self, play: Play, before: Combatant, renames: Renames) -> None:
        follow_renames(play, before, renames)

    def place_wound(self, play: Play, who: str, wound: Wound) -> Wound:
        return body_parts.place_wound(play, who, wound)

    def flaws(self, state: State) -> Iterable[Problem]:
        if state.fight is None:
            return ()
        named = each(state.fight.waiting, "fight", "waiting")
        named += each(state.fight.turns, "fight", "turns")
        for who, repair in state.fight.work.items():
            named += [(("fight", "work", who), one) for one in (who, repair.target)]
        return strangers(state, named)

    def order(self, state: State) -> Sequence[str]:
        return state.fight.order if state.fight else ()

    def describe(self, state: State, combatant: Combatant, sight: Sight) -> Facts:
        return view.describe(state, combatant, sight)

    def describe_table(self, state: State, viewer: Viewer) -> Facts:
        return view.describe_table(state, viewer)

    def felt(self, state: State, view: Facts) -> Facts:
        return felt.felt(state, view)

    def prompt(self, state: State, viewer: Viewer, view: Facts) -> Facts:
        return prompts.now(state, viewer, view)

    def details(self, state: State, viewer: Viewer, who: str) -> Facts:
        return details.details(state, viewer, who)

    def reach(self, state: State, who: str) -> float | None:
        return moving.reach(state, who)
