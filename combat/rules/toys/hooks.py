"""How Accursed Toys answers the shared commands' calls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.commands.grabs import loosen_grips
from combat.rules.engine import hooks
from combat.rules.engine import sheet as core_sheet
from combat.rules.engine.sheet_merge import Renames
from combat.rules.engine.validation import Problem, each, strangers
from combat.rules.fudge.track import Wound
from combat.rules.toys import moving, turns
from combat.rules.toys.characters import body_parts
from combat.rules.toys.characters.renaming import follow_renames
from combat.rules.toys.characters.sheet import Sheet
from combat.rules.toys.repairs import under_way
from combat.rules.toys.state import CampaignState, Combatant, Fight, Play, State


class MobilityOrder(hooks.TurnOrder[Combatant, Fight, CampaignState]):
    def settle(self, play: Play) -> None:
        loosen_grips(play)
        if play.fight:
            under_way.abandon_what_is_lost(play)
            turns.drop_the_fallen(play)
            turns.move_on(play)
            under_way.abandon_what_is_lost(play)  # again, for what conditions did as turns began
            loosen_grips(play)

    def end_turn(self, play: Play, who: str) -> None:
        turns.end_turn(play, who)

    def give_turn(self, play: Play, who: str) -> None:
        turns.give_turn(play, who)

    def order(self, state: State) -> Sequence[str]:
        return state.fight.order if state.fight else ()

    def reach(self, state: State, who: str) -> float | None:
        return moving.reach(state, who)

    def problems(self, state: State) -> Iterable[Problem]:
        if state.fight is None:
            return ()
        named = each(state.fight.waiting, "fight", "waiting")
        named += each(state.fight.turns, "fight", "turns")
        for who, repair in state.fight.work.items():
            named += [(("fight", "work", who), one) for one in (who, repair.target)]
        return strangers(state, named)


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
