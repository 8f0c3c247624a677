"""How Accursed Toys answers the shared commands' calls."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules.engine import hooks
from combat.rules.engine import sheet as core_sheet
from combat.rules.engine.sheet_merge import Renames
from combat.rules.engine.validation import Problem, strangers
from combat.rules.fudge.track import Wound
from combat.rules.ranked_turns.order import RankedOrder
from combat.rules.toys import moving
from combat.rules.toys.characters import body_parts
from combat.rules.toys.characters.renaming import follow_renames
from combat.rules.toys.characters.sheet import Sheet
from combat.rules.toys.repairs import under_way
from combat.rules.toys.ruleset import ACTIONS
from combat.rules.toys.state import CampaignState, Combatant, Fight, Play, State


class MobilityOrder(RankedOrder[Combatant, Fight, CampaignState]):
    def rank(self, one: Combatant) -> tuple[int, ...]:
        return one.sheet.attributes["Mobility"], one.sheet.attributes["Dexterity"]

    def clear_round(self, fight: Fight) -> None:
        fight.spent = {}

    def renew_turn(self, fight: Fight, who: str) -> None:
        """It has the actions that it has not used, or else both again."""
        if fight.spent.get(who, 0) >= ACTIONS:
            fight.spent = {**fight.spent, who: 0}

    def find_turn(self, play: Play, fight: Fight) -> None:
        under_way.abandon_what_is_lost(play)
        if not fight.spent.keys() <= play.combatants.keys():
            fight.spent = {who: used for who, used in fight.spent.items() if who in play.combatants}
        super().find_turn(play, fight)
        under_way.abandon_what_is_lost(play)  # again, for what conditions did as turns began

    def why_not_move(self, state: State, who: str) -> str | None:
        return moving.why_not_move(state, who)

    def spend_move(self, play: Play, who: str) -> None:
        moving.Move(who=who).take_action(play)

    def reach(self, state: State, who: str) -> float | None:
        return moving.reach(state, who)

    def problems(self, state: State) -> Iterable[Problem]:
        yield from super().problems(state)
        for who, repair in state.fight.work.items() if state.fight else ():
            place = ("fight", "work", who)
            yield from strangers(state, [(place, who), (place, repair.target)])


class WoundRules(hooks.WoundRules[Combatant, Fight, CampaignState]):
    def place_wound(self, play: Play, who: str, wound: Wound) -> Wound:
        return body_parts.place_wound(play, who, wound)


class Upkeep(hooks.Upkeep[Combatant, Fight, CampaignState]):
    def follow_renames(self, play: Play, before: Combatant, renames: Renames) -> None:
        follow_renames(play, before, renames)

    def fit_to_sheet(self, combatant: Combatant, before: core_sheet.Sheet | None) -> Combatant:
        if not isinstance(before, Sheet):
            return combatant
        # A reaction that the GM has changed is one that nobody has seen.
        reactions = combatant.sheet.reactions
        seen = tuple(k for k in combatant.seen_against if reactions[k] == before.reactions[k])
        return replace(combatant, wounds=body_parts.refitted_wounds(combatant), seen_against=seen)
