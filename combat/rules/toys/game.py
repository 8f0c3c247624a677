"""Accursed Toys, plugged into the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.core import sheet as core_sheet
from combat.rules.core.flaws import Flaw, each, strangers
from combat.rules.core.game import Facts, Game
from combat.rules.core.merging import Renames
from combat.rules.core.shared import SHARED_COMMANDS
from combat.rules.core.viewer import Sight, Viewer
from combat.rules.fudge.track import Wound
from combat.rules.toys import attacks, building, checks, moving, parts, repairs, turns, view, work
from combat.rules.toys.autopilot.pilot import Pilot
from combat.rules.toys.levels import LADDER, ROUND_SECONDS, TRACK
from combat.rules.toys.panels import details, felt, prompts
from combat.rules.toys.panels.reference import REFERENCE
from combat.rules.toys.renaming import follow_renames
from combat.rules.toys.sheet import Sheet
from combat.rules.toys.skills import SKILLS
from combat.rules.toys.state import Combatant, Fight, Options, Play, Setting, State


class Toys(Game[Combatant, Fight, Setting]):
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
    setting_type = Setting
    autopilot = Pilot()
    commands = (
        *SHARED_COMMANDS,
        *(building.Add, building.Edit, parts.GiveWound, parts.MoveWound),
        *(moving.Move, checks.Check, attacks.Attack, repairs.Repair),
    )

    def settle(self, play: Play) -> None:
        if play.fight:
            work.abandon_what_is_lost(play)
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
        return replace(combatant, wounds=parts.refitted_wounds(combatant), seen_against=seen)

    def follow_renames(self, play: Play, before: Combatant, renames: Renames) -> None:
        follow_renames(play, before, renames)

    def place_wound(self, play: Play, who: str, wound: Wound) -> Wound:
        return parts.place_wound(play, who, wound)

    def flaws(self, state: State) -> Iterable[Flaw]:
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
