"""What a game supplies so that its powers can be weighed against its attacks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from combat.rules.engine.sheet import Sheet
from combat.rules.engine.sides import side_of
from combat.rules.engine.state import C, F, S, State
from combat.rules.fudge.odds import Fall
from combat.rules.powers.hooks import succeeds
from combat.rules.powers.model import Effect, Power

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

Falls = Mapping[Fall, Fraction]


class Prospects(NamedTuple):
    """How the user's own roll may go."""

    works: Sequence[tuple[float, Sequence[Effect]]]  # each chance, with what it would bring
    scatters: float = 0  # for a burst
    backfires: float = 0


def chance_of(falls: Falls, holds: Callable[[Fall], bool]) -> float:
    return sum(float(chance) for fall, chance in falls.items() if holds(fall))


@lru_cache(maxsize=64)
def _anybody(kind: type[Sheet], side: str) -> Sheet:
    return kind.model_validate({"name": "Anybody", "side": side})


class Tactics(Generic[C, F, S]):
    """Every worth is a share of putting someone out of the fight."""

    wound_worth: Mapping[str, float]
    fighting_traits: Sequence[str]  # a penalty on these is felt in a fight
    after_move: ClassVar[float] = 1  # the share of a power's worth that a move to use it leaves

    def __init__(self, game: "AnyGame") -> None:
        self.game = game

    def attack_worth(self, state: State[C, F, S], one: C, target: C) -> float:
        """Of its best attack, were that ready and within reach."""
        raise NotImplementedError

    def usable(self, one: C) -> Sequence[Power]:
        """All that it could choose to use, whatever is left of each."""
        return one.sheet.powers and [power for power in one.sheet.powers if power.when == "used"]

    def as_ordinary(self, one: C) -> C:
        """What a mysterious one is taken to be."""
        sheet = _anybody(type(one.sheet), one.sheet.side)
        return replace(one, sheet=sheet, mysterious=False, conditions=())

    def cost(self, one: C, power: Power) -> float | None:
        """To its user. None is more than it will pay."""
        return 0

    def prospects(self, state: State[C, F, S], one: C, power: Power) -> Prospects:
        """An opposed roll is left to be weighed against each one caught."""
        if power.roll is None:
            return Prospects([(1, power.effects)])
        falls = self.game.powers.falls(state, one, power.roll.trait, side_of(one))
        bust = chance_of(falls, lambda fall: fall.bust)
        if power.roll.against:
            return Prospects([(1, power.effects)], 0, bust)
        difficulty = self.game.ruleset.ladder.level(power.roll.difficulty)
        works = chance_of(falls, lambda fall: succeeds(fall, difficulty))
        return Prospects([(works, power.effects)], 1 - works - bust, bust)


AnyTactics = Tactics[Any, Any, Any]
