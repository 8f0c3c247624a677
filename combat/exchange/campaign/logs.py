"""Checking a file's log: that every entry can be told."""

from combat.exchange.campaign import shape, states
from combat.exchange.campaign.progress import Progress
from combat.exchange.places import IF_NEWER, Fault, reading
from combat.rules.engine.documents import Document
from combat.rules.engine.events import KINDS
from combat.rules.engine.game import AnyGame
from combat.rules.words import quoted


def read_entries(game: AnyGame, file: shape.Campaign, progress: Progress) -> list[shape.Entry]:
    seats, previous = {"", *(seat.id for seat in file.seats)}, 0
    entries = []
    for index, document in enumerate(progress.through("entries", file.log)):
        with reading("log", index):
            entry = shape.Entry.model_validate(document)
            states.check_numbers(document)
            if not previous < entry.event <= file.table_version:
                cause = "it is repeated or out of order: events rise from 1 to table_version"
                raise Fault(("event",), cause)
            if entry.seat not in seats:
                raise Fault(("seat",), f"no seat has the id {quoted(entry.seat)}")
            if entry.undoable and entry.undone:
                raise Fault(("undone",), "an entry that was undone cannot be undoable")
            for number, told in enumerate(entry.told):
                with reading("told", number):
                    _check_told(game, told, seats)
        previous = entry.event
        entries.append(entry)
    return entries


def _check_told(game: AnyGame, told: Document, seats: set[str]) -> None:
    for index, seat in enumerate(shape.Told.model_validate(told).seats):
        if not seat or seat not in seats:
            raise Fault(("seats", index), f"no seat has the id {quoted(seat)}")
    if "gm" in told and "seats" not in told:
        raise Fault(("seats",), "it is missing")
    for part in ("event", "cover"):
        if part in told:
            with reading(part):
                _check_event(game, told[part])


def _check_event(game: AnyGame, data: Document) -> None:
    fields = dict(data)
    kind = str(fields.pop("kind", ""))
    if kind not in KINDS or kind.rpartition(".")[0] not in {"", game.key}:
        raise Fault(("kind",), f"{quoted(kind)} is not a kind of event in {game.title}. {IF_NEWER}")
    event = KINDS[kind].model_validate(fields, extra="forbid")
    try:
        event.line(game.ruleset.ladder)
        for roll in event.rolls:
            roll.working(game.ruleset.ladder)
    except Exception as error:  # noqa: BLE001 (each kind of event has its own way with words)
        cause = f"it cannot be put into words ({type(error).__name__}: {quoted(error)})"
        raise Fault((), cause) from None
    for index, roll in enumerate(event.rolls):
        if any(abs(die.face) > 1 for die in roll.dice):
            raise Fault(("rolls", index, "dice"), "a Fudge die shows -1, 0 or 1")
