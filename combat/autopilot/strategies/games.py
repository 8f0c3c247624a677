"""The games that have an autopilot. One that is not listed has no forecast or trial either."""

from combat.autopilot.strategies.deadlands.strategy import DeadlandsStrategy
from combat.autopilot.strategies.strategy import AnyStrategy
from combat.autopilot.strategies.toys.strategy import ToysStrategy
from combat.rules.engine.game import AnyGame
from combat.rules.refusal import Refusal

STRATEGIES: dict[str, AnyStrategy] = {"deadlands": DeadlandsStrategy(), "toys": ToysStrategy()}


def strategy_for(game: AnyGame) -> AnyStrategy:
    if game.key not in STRATEGIES:
        raise Refusal(f"{game.title} has no autopilot.")
    return STRATEGIES[game.key]
