"""The one path that every command takes, from a seat's token to a commit."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from pydantic import ValidationError

from combat import models
from combat.rules.chance import Luck
from combat.rules.commands.campaign import CloseSession
from combat.rules.commands.undo import Undo
from combat.rules.engine import reversals, runner
from combat.rules.engine.command import Command
from combat.rules.engine.events import Told
from combat.rules.engine.game import AnyGame
from combat.rules.engine.offstage import Offstage
from combat.rules.engine.perception import perceive
from combat.rules.engine.play import AnyState
from combat.rules.engine.view import view_of
from combat.rules.engine.viewer import GM
from combat.rules.house_rules.carrying import Carrier
from combat.rules.house_rules.changing import renames_told
from combat.rules.house_rules.renames import RuleRenames
from combat.rules.refusal import Refusal
from combat.table import limits
from combat.table.commands.admin_command import AdminCommand
from combat.table.commands.admin_commands import ADMIN_COMMANDS
from combat.table.commands.envelope import Envelope
from combat.table.commands.parsing import read_command
from combat.table.commands.slow_commands import PlayedAhead, is_slow, play_ahead
from combat.table.errors import Outrun
from combat.table.journal.commands import JOURNAL_COMMANDS, JournalCommand
from combat.table.journal.committing import advanced, without_handouts
from combat.table.library import stock
from combat.table.library.carrying import carry_library, carry_library_back
from combat.table.seats import tokens
from combat.table.seats.seating import amended, without_lost_seats
from combat.table.storage import log, store
from combat.table.storage.log import Entry
from combat.table.storage.scene_archive import SavedScenes
from combat.table.storage.snapshot import Change, Seat, Table
from combat.table.storage.writing import Overtaken, write_entry, write_state

_LUCK = Luck()
# These write other rows first, so they must hold the campaign's lock from the start.
_NEED_THE_LOCK = {Undo.do, *ADMIN_COMMANDS, *JOURNAL_COMMANDS}
# Each is called inside a game command's transaction, and returns the table with its own extras.
listeners: list[Callable[[Change], Table]] = []


@dataclass(frozen=True)
class Receipt:
    version: int
    rolls: list[dict[str, Any]]
    change: Change | None  # None if this was a repeat of a command that had been done


def submit(
    campaign: str,
    token: str,
    envelope: Envelope,
    meanwhile: Callable[[Change], object] | None = None,
) -> Receipt:
    """Do a command once, or raise a Refusal that changed nothing.

    `meanwhile` may be shown the change just before the wait for the disk. It can still fail then.
    """
    receipt = None
    limits.COMMANDS.spend(token.rpartition("-")[0])
    ahead = play_ahead(campaign, token, envelope, _LUCK) if is_slow(envelope) else None
    needs_lock = str(envelope.command.get("do")) in _NEED_THE_LOCK or bool(envelope.stock)
    if not needs_lock and (table := store.cached(campaign)):
        # Hope that the cache is fresh and the key is new: the write itself checks both.
        # If it is stale, a scene that it reads may even be written for other rules.
        with suppress(Refusal, Overtaken, IntegrityError, ValidationError), transaction.atomic():
            receipt = _play(table, tokens.seat_at(table, token), envelope, ahead)
            if meanwhile and receipt.change:
                meanwhile(receipt.change)
    if receipt is None:
        with store.locked(campaign) as table:
            seat = tokens.seat_at(table, token)
            receipt = _repeat(table, seat, envelope.key) or _play(table, seat, envelope, ahead)
    if receipt.change:
        store.remember(receipt.change.after)
    return receipt


def _rolls(entry: Entry, seat: Seat) -> list[dict[str, Any]]:
    return [] if entry.do == Undo.do else runner.rolls_seen(entry.told, seat)


def _repeat(table: Table, seat: Seat, key: str) -> Receipt | None:
    # The index of keys leaves out the empty one, and is used only by a query that does too.
    keyed = models.Event.objects.exclude(key="").filter(campaign=table.id, seat=seat.seat, key=key)
    for row in keyed if key else ():
        return Receipt(row.version, _rolls(Entry.of(row), seat), None)
    return None


def _refuse_if_stale(table: Table, command: Command, seen: int | None) -> None:
    if command.is_for_this_turn() and seen is not None and seen < table.turn_version:
        raise Refusal("The turn moved on before that arrived, so nothing was done.")


def _play(table: Table, seat: Seat, envelope: Envelope, ahead: PlayedAhead | None) -> Receipt:
    game, state, struck = table.game, table.state, None
    if envelope.is_automatic and envelope.version != table.version:
        raise Outrun
    command = read_command(table, seat, envelope.command)
    if isinstance(command, AdminCommand):
        change = amended(table, command.run(table, seat), command.do, seat.seat, envelope.key)
        return Receipt(change.after.version, [], change)
    if isinstance(command, JournalCommand):
        told = command.run(table, seat, envelope.version)
        change = advanced(table, told, command.do, seat.seat, envelope.key)
        return Receipt(change.after.version, [], change)
    _refuse_if_stale(table, command, envelope.version)
    played = ahead.outcome_at(table) if ahead else None
    outcome = played or runner.perform(game, state, command, seat, _LUCK, table.seats)
    if isinstance(command, Undo):
        command.confirm(table.undoable.version if table.undoable else None)
        outcome, struck = _take_back(table)
    if envelope.stock and (news := stock.news(table.id, envelope.stock, seat.name)):
        outcome = outcome._replace(told=(*outcome.told, news))
    sender = "" if envelope.is_automatic else seat.seat
    game = game.under(outcome.state.setting)
    entry = Entry(
        table.version + 1, timezone.now(), command.do, _worded(game, outcome), seat=sender
    )
    reversal = reversals.reversal(state, outcome.state) if command.undoable else {}
    is_game_event = command.undoable and bool(reversal or outcome.told)
    undoable = log.latest_undoable(table.id) if struck else table.undoable
    has_moved_on = game.turns.moment(state) != game.turns.moment(outcome.state)
    after = replace(
        table,
        game=game,
        version=entry.version,
        turn_version=entry.version if has_moved_on else table.turn_version,
        state=outcome.state,
        undoable=entry if is_game_event else undoable,
    )
    write_state(table, after)
    if isinstance(command, CloseSession):  # or next week would open on last week's poster
        after = without_handouts(after)
    if _changes_rules(table.game, game, entry):
        if not struck and (kept := carry_library(table.id, _carrier(table.game, game, entry))):
            reversal["library"] = kept
        saved = Offstage(SavedScenes(table.id, game))
        after = replace(after, state=replace(after.state, offstage=saved))
    elif after.state.offstage.changes:
        saved = after.state.offstage.once_saved()
        after = replace(after, state=replace(after.state, offstage=saved))
    if envelope.stock and (shelved := stock.shelve(table.id, envelope.stock)):
        reversal["shelved"] = shelved
    for listen in listeners:
        after = listen(Change(table, after, entry, struck))
    write_entry(table.id, entry, envelope.key, reversal if is_game_event else None)
    return Receipt(entry.version, _rolls(entry, seat), Change(table, after, entry, struck))


def _worded(game: AnyGame, outcome: runner.Outcome) -> tuple[Told, ...]:
    """Where the ladder can change, the log keeps the words of the time."""
    if game.house_rules is None:
        return outcome.told
    return tuple(one._replace(ladder=one.ladder or game.ruleset.ladder) for one in outcome.told)


def _changes_rules(old: AnyGame, new: AnyGame, entry: Entry) -> bool:
    """Two traits can swap names, and so leave the settings as they were."""
    return bool(new.house_rules) and (old is not new or renames_told(entry.told) != RuleRenames())


def _carrier(old: AnyGame, new: AnyGame, entry: Entry) -> Carrier:
    return Carrier(old.types.sheet, new.types.sheet, renames_told(entry.told))


def _refuse_if_unshowable(table: Table, state: AnyState) -> None:
    """A log may come from a file, and import does not show every seat the state after each undo."""
    try:
        view_of(perceive(table.game.under(state.setting), state, GM))
    except Exception as error:
        raise Refusal("That cannot be undone: the table could not show the result.") from error


def _take_back(table: Table) -> tuple[runner.Outcome, Entry]:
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
    if _changes_rules(game := table.game.under(state.setting), table.game, struck):
        kept = row.reversal.get("library", {})
        carry_library_back(table.id, _carrier(game, table.game, struck), kept)
    return runner.Outcome(state, struck.as_undo().told), struck
