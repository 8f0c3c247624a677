"""Which of a hex's effects a poker hand brings about."""

from collections.abc import Sequence

from combat.rules.deadlands.hexes.poker import HANDS
from combat.rules.powers.model import Effect


def _rank(hand: str) -> int:
    return HANDS.index(hand) if hand else -1


def effects_for(effects: Sequence[Effect], hand: str) -> list[Effect]:
    """Of each kind, the one with the best hand that was met; or all that share that hand."""
    met = [effect for effect in effects if _rank(effect.hand) <= _rank(hand)]
    return [
        effect
        for effect in met
        if not any(o.kind == effect.kind and _rank(o.hand) > _rank(effect.hand) for o in met)
    ]
