"""What someone who is holding may do, for a seat that controls them."""

from dataclasses import dataclass
from fractions import Fraction

from combat.rules.deadlands.initiative import holds
from combat.rules.deadlands.initiative.ask_me import AskMe
from combat.rules.deadlands.perception.advice import FAIR_CHANCE
from combat.rules.deadlands.state import Fight, State
from combat.rules.engine.viewer import Viewer, is_unseen
from combat.rules.playing_cards import RED_JOKER


@dataclass(frozen=True)
class Holder:
    id: str
    name: str
    is_asked: bool  # about the action that has been declared
    is_unseen: bool  # and so never asked
    needs_no_roll: bool
    chance: Fraction | None  # of acting first
    is_chance_secret: bool
    why_not_interrupt: str | None
    why_not_step_in: str | None
    ask: AskMe
    about: str | None

    @property
    def had_better_pass(self) -> bool:
        return self.chance is not None and self.chance < FAIR_CHANCE


def see_holder(state: State, fight: Fight, who: str, viewer: Viewer) -> Holder:
    one, hold, declared = state.combatants[who], fight.holds[who], fight.declaration
    why_not = holds.why_not_interrupt(state, who, viewer)
    shows_odds = state.setting.options.show_odds and not why_not
    chance = holds.chance_to_interrupt(state, fight, who, viewer) if shows_odds else None
    has_lapsed = hold.ask == "not_this_round" and hold.round != fight.round
    about = state.combatants.get(hold.about or "")
    return Holder(
        id=who,
        name=one.name,
        is_asked=bool(
            declared and who in declared.waiting and viewer.sight(state.combatants[declared.who])
        ),
        is_unseen=is_unseen(one),
        needs_no_roll=fight.card_of(who) == RED_JOKER,
        chance=chance,
        is_chance_secret=shows_odds and chance is None,
        why_not_interrupt=why_not,
        why_not_step_in=holds.why_not_step_in(state, who),
        ask="always" if has_lapsed else hold.ask,
        about=about.id if about and viewer.sight(about) else None,
    )
