"""Whose place in the order has come up, and whose is yet to."""

from dataclasses import dataclass
from typing import TypeVar

from combat.rules.engine.play import AnyState
from combat.rules.engine.state import Fight


@dataclass(kw_only=True)
class RankedFight(Fight):
    ordered_for: int = 0  # the round that `order` belongs to
    order: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()  # those whose place has yet to come up
    turns: tuple[str, ...] = ()  # the last is being played; the GM cut in on the others

    @property
    def current(self) -> str | None:
        return self.turns[-1] if self.turns else None

    def is_surprised(self, who: str) -> bool:
        return self.round == 1 and who in self.surprised

    def close_turn(self) -> None:
        self.turns = self.turns[:-1]


R = TypeVar("R", bound=RankedFight)


def can_take_turn(state: AnyState, fight: RankedFight, who: str) -> bool:
    return state.combatants[who].is_up and not fight.is_surprised(who)


def still_to_act(state: AnyState, fight: RankedFight) -> list[str]:
    return [who for who in fight.waiting if can_take_turn(state, fight, who)]


def has_turn_left(state: AnyState, fight: RankedFight, who: str) -> bool:
    """This round."""
    return (who in fight.turns or who in fight.waiting) and can_take_turn(state, fight, who)
