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
from combat.rules.refusal import Refusal
from combat.table import limits
from combat.table.commands.admin_command import AdminCommand
from combat.table.commands.admin_commands import ADMIN_COMMANDS
from combat.table.commands.envelope import Envelope
from combat.table.commands.parsing import read_command
from combat.table.commands.rule_changes import changes_rules, with_rules_carried, worded
from combat.table.commands.slow_commands import PlayedAhead, is_slow, play_ahead
from combat.table.commands.taking_back import take_back
from combat.table.errors import Outrun
from combat.table.journal.commands import JOURNAL_COMMANDS, JournalCommand
from combat.table.journal.committing import advanced, without_handouts
from combat.table.library import stock
from combat.table.seats import tokens
from combat.table.seats.seating import amended
from combat.table.storage import log, store
from combat.table.storage.log import Entry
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
        outcome, struck = take_back(table)
    if envelope.stock and (news := stock.news(table.id, envelope.stock, seat.name)):
        outcome = outcome._replace(told=(*outcome.told, news))
    sender = "" if envelope.is_automatic else seat.seat
    game = game.under(outcome.state.setting)
    entry = Entry(table.version + 1, timezone.now(), command.do, worded(game, outcome), seat=sender)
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
    if changes_rules(table.game, game, entry):
        after = with_rules_carried(Change(table, after, entry, struck), entry, reversal)
    elif after.state.offstage.changes:
        saved = after.state.offstage.once_saved()
        after = replace(after, state=replace(after.state, offstage=saved))
    if envelope.stock and (shelved := stock.shelve(table.id, envelope.stock)):
        reversal["shelved"] = shelved
    for listen in listeners:
        after = listen(Change(table, after, entry, struck))
    write_entry(table.id, entry, envelope.key, reversal if is_game_event else None)
    return Receipt(entry.version, _rolls(entry, seat), Change(table, after, entry, struck))
