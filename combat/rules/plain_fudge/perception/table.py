"""What a seat knows of the table, and what it may do."""

from dataclasses import dataclass

from combat.rules.engine.advice import Wait, enemies_in_order
from combat.rules.plain_fudge.attacks.advice import Advice, advise
from combat.rules.plain_fudge.attacks.reach import CLOSE
from combat.rules.plain_fudge.fudge_points import fresh_wound, lowered_to, points_to_lower
from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.plain_fudge.sheet import Weapon
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight
from combat.rules.plain_fudge.turns import why_not_act, why_not_move
from combat.rules.ranked_turns.fight import has_turn_left
from combat.rules.ranked_turns.perception import RankedPerception
from combat.rules.scenes.terrain import terrain_for_advice


@dataclass(frozen=True)
class TurnOptions:
    """What is left of a turn, and what is picked for it at first."""

    who: str
    weapons: tuple[Weapon, ...]
    why_not_act: str | None
    why_not_move: str | None
    yards: float
    advice: Advice


@dataclass(frozen=True)
class WoundOffer:
    """A wound just taken, and the fewest Fudge points that would lower it."""

    level: str
    points: int
    becomes: str  # empty if it goes


class Perception(RankedPerception[Combatant, Fight, CampaignState, Seen]):
    seen_type = Seen

    @property
    def settings(self) -> Settings:
        return self._state.setting.rules

    def has_action(self, one: Seen) -> bool:
        """Left in this round."""
        state, fight = self._state, self._state.fight
        return bool(fight and has_turn_left(state, fight, one.id) and one.id not in fight.acted)

    def has_move(self, one: Seen) -> bool:
        state, fight = self._state, self._state.fight
        return bool(fight and has_turn_left(state, fight, one.id) and one.id not in fight.moved)

    def wound_offer(self, one: Seen) -> WoundOffer | None:
        """If the seat controls it, and it has the points."""
        whole = self._state.combatants[one.id]
        if not (one.is_controlled and (fresh := fresh_wound(self._state, whole))):
            return None
        points = points_to_lower(whole, fresh)
        if points > whole.sheet.fudge_points:
            return None
        return WoundOffer(fresh.landed, points, lowered_to(whole, fresh, points))

    def turn_options(self) -> TurnOptions | None:
        """For whoever has the turn, if the seat controls them."""
        if self.current is None or not self.current.is_controlled:
            return None
        state = self._state
        one = state.combatants[self.current.id]
        no_action, no_move = why_not_act(state, one.id), why_not_move(state, one.id)
        if no_action:
            advice = Advice(step=Wait(no_action))
        else:
            terrain = terrain_for_advice(state, one, CLOSE)
            enemies = enemies_in_order(state, one, one.last_target, terrain)
            advice = advise(state, one, enemies, terrain, 0 if no_move else one.yards)
        return TurnOptions(
            who=one.id,
            weapons=one.sheet.usable_weapons,
            why_not_act=no_action,
            why_not_move=no_move,
            yards=one.yards,
            advice=advice,
        )
