"""The games that a campaign can be played in."""

from combat.rules.deadlands.game import DEADLANDS
from combat.rules.engine.game import AnyGame
from combat.rules.plain_fudge.game import FUDGE
from combat.rules.refusal import Malformed
from combat.rules.toys.game import TOYS
from combat.rules.words import listed, quoted

_SHIPPED: tuple[AnyGame, ...] = (DEADLANDS, TOYS, FUDGE)
GAMES: dict[str, AnyGame] = {game.key: game for game in _SHIPPED}


def game_named(key: object) -> AnyGame:
    if not isinstance(key, str) or key not in GAMES:
        raise Malformed(f"{quoted(key)} is not a game here. Use {listed(GAMES, 'or')}.", "rules")
    return GAMES[key]
