"""The order of play, as a seat knows it."""

from combat.rules.engine.perception import Perception
from combat.rules.engine.seen import AnySeen, SeenType
from combat.rules.engine.state import C, S
from combat.rules.engine.turn_status import TurnStatus
from combat.rules.ranked_turns.fight import R, RankedFight, still_to_act


class RankedPerception(Perception[C, R, S, SeenType]):
    @property
    def places(self) -> tuple[tuple[SeenType, TurnStatus], ...]:
        """With those who start next round at the end."""
        fight, seen = self._state.fight, self.combatants
        if fight is None:
            return ()
        coming = [who for who in still_to_act(self._state, fight) if who in seen]
        late = [who for who, one in seen.items() if who in self.fighting and one.is_up]
        ids = dict.fromkeys((*self.order, *late))
        return tuple((seen[who], _status(fight, seen[who], coming)) for who in ids)


def _status(fight: RankedFight, one: AnySeen, coming: list[str]) -> TurnStatus:
    if one.id == fight.current:
        return "acting"
    if one.status != "up":
        return one.status
    if one.id in fight.turns:
        return "interrupted"
    if fight.is_surprised(one.id):
        return "surprised"
    if one.id in coming:
        return "next" if one.id == coming[0] else ""
    return "acted" if one.id in fight.order else "next round"
