"""Sending a command from a view."""

from dataclasses import replace

from combat.live.broadcast import announce
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.commands.in_scene import in_scene
from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table


def send(table: Table, seat: Seat, envelope: Envelope) -> submission.Receipt:
    """Play it and tell the table. From the scene builder, it is played in that scene."""
    envelope = replace(envelope, command=in_scene(table.game, table.building, envelope.command))
    receipt = submission.submit(table.id, tokens.seat_token(table, seat), envelope)
    announce(receipt.change)
    return receipt
