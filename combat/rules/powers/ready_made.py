"""The powers that come with a game, from its `ready_made_powers.json`."""

import json
from functools import lru_cache
from importlib import resources

from combat.rules.engine.fields import read
from combat.rules.engine.game import AnyGame
from combat.rules.powers.model import Power


@lru_cache(maxsize=32)
def ready_made_powers(game: AnyGame) -> tuple[Power, ...]:
    if not game.ready_made_in:
        return ()
    file = resources.files(game.ready_made_in) / "ready_made_powers.json"
    written = json.loads(file.read_text("utf-8")) if file.is_file() else []
    if start := game.house_rules and game.house_rules.starting_set:
        written = [shelved["power"] for shelved in start.file["powers"]]
    if carrier := game.from_shipped:
        return tuple(carrier.part(carrier.old.checker().power(read(Power, one))) for one in written)
    return tuple(game.types.sheet.checker().power(read(Power, one)) for one in written)
