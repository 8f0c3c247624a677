"""Commands that rewrite many sheets are played before their transaction, as it stops others."""

from dataclasses import dataclass

from pydantic import ValidationError

from combat.rules.chance import Chance
from combat.rules.engine import runner
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from combat.table.commands.envelope import Envelope
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.snapshot import Table

_SLOW = {kind.do for game in GAMES.values() for kind in game.commands if kind.is_slow}


@dataclass(frozen=True)
class PlayedAhead:
    table: Table
    result: runner.Outcome | Refusal

    def outcome_at(self, table: Table) -> runner.Outcome | None:
        if table is not self.table:
            return None
        if isinstance(self.result, Refusal):
            raise self.result
        return self.result


def is_slow(envelope: Envelope) -> bool:
    return str(envelope.command.get("do")) in _SLOW


def play_ahead(campaign: str, token: str, envelope: Envelope, luck: Chance) -> PlayedAhead | None:
    """Nothing is saved. If the table has moved on by the transaction, it is played again there."""
    table = store.current(campaign)
    seat = tokens.seat_at(table, token)
    try:
        command = runner.parse(table.game, envelope.command)
        outcome = runner.perform(table.game, table.state, command, seat, luck, table.seats)
    except Refusal as refusal:
        return PlayedAhead(table, refusal)
    except ValidationError:  # a scene that it read has just been written for other rules
        return None
    return PlayedAhead(table, outcome)
