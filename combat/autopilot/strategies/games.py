"""The games that have an autopilot. One that is not listed has no forecast or trial either."""

from combat.autopilot.strategies.deadlands.strategy import DeadlandsStrategy
from combat.autopilot.strategies.plain_fudge.strategy import FudgeStrategy
from combat.autopilot.strategies.strategy import AnyStrategy, Move, Trial
from combat.autopilot.strategies.toys.strategy import ToysStrategy
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import AnyState
from combat.rules.refusal import Refusal

STRATEGIES: dict[str, AnyStrategy] = {
    "deadlands": DeadlandsStrategy(),
    "toys": ToysStrategy(),
    "fudge": FudgeStrategy(),
}


def has_strategy(game: AnyGame) -> bool:
    return game.key in STRATEGIES


def trial_of(game: AnyGame) -> Trial | None:
    return STRATEGIES[game.key].trial if has_strategy(game) else None


def reactions(game: AnyGame, state: AnyState) -> dict[str, Move]:
    """By id, for each fighter who has one."""
    strategy = STRATEGIES.get(game.key)
    if strategy is None or state.fight is None:
        return {}
    return {one.id: move for one in state.fighters() if (move := strategy.reaction(state, one))}


def strategy_for(game: AnyGame) -> AnyStrategy:
    if not has_strategy(game):
        raise Refusal(f"{game.title} has no autopilot.")
    return STRATEGIES[game.key]
