"""Undo: putting back what the latest game event changed."""

from dataclasses import replace

from combat import models
from combat.rules.engine import reversals, runner
from combat.rules.engine.perception import perceive
from combat.rules.engine.play import AnyState
from combat.rules.engine.view import view_of
from combat.rules.engine.viewer import GM
from combat.rules.refusal import Refusal
from combat.table.commands.rule_changes import carrier, changes_rules
from combat.table.library import stock
from combat.table.library.carrying import carry_library_back
from combat.table.seats.seating import without_lost_seats
from combat.table.storage.log import Entry
from combat.table.storage.snapshot import Table


def _refuse_if_unshowable(table: Table, state: AnyState) -> None:
    """A log may come from a file, and import does not show every seat the state after each undo."""
    try:
        view_of(perceive(table.game.under(state.setting), state, GM))
    except Exception as error:
        raise Refusal("That cannot be undone: the table could not show the result.") from error


def take_back(table: Table) -> tuple[runner.Outcome, Entry]:
    """The undo's own entry repeats the undone one's, so it keeps the same secrets."""
    version = table.undoable.version if table.undoable else 0
    rows = models.Event.objects.filter(campaign=table.id, version=version)
    row = rows.get()
    rows.update(undoable=False, undone=True)
    state = without_lost_seats(
        reversals.reverse(table.game, table.state, row.reversal), table.seats
    )
    _refuse_if_unshowable(table, state)
    struck = replace(Entry.of(row), undone=True)
    stock.unshelve(table.id, row.reversal.get("shelved", {}))
    if changes_rules(game := table.game.under(state.setting), table.game, struck):
        kept = row.reversal.get("library", {})
        carry_library_back(table.id, carrier(game, table.game, struck), kept)
    return runner.Outcome(state, struck.as_undo().told), struck
