"""One character, out to a file and in from one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe
from pydantic_core import to_json

from combat.exchange import character
from combat.rules.refusal import Malformed
from combat.table.commands.envelope import open_envelope
from combat.table.library.portraits import keep_portrait
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.exchange import files
from combat.web.sending import send


def submit(table: Table, seat: Seat, command: dict[str, Any]) -> int:
    return send(table, seat, open_envelope(command)).version


def character_file(table: Table, seat: Seat, who: str) -> HttpResponse:
    file = character.export(table, seat, who)
    name = file["sheet"]["name"]
    return files.download(to_json(file, indent=2) + b"\n", files.JSON, name, "character.json")


def bring_in(table: Table, seat: Seat, raw: bytes) -> int:
    """It is the `add` command, so the same rules say who may add what."""
    sheet, portrait = character.read_character(table.game, raw)
    written = sheet.model_dump(mode="json")
    if portrait and seat.role != "spectator":  # whose `add` is refused
        written["portrait"] = keep_portrait(table.id, seat, portrait)
    return submit(table, seat, {"do": "add", "sheet": written})


@seated
@require_safe
def export(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    return character_file(table, seat, request.GET.get("who", ""))


@seated
@require_POST
def upload(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    if not (file := files.uploaded(request)):
        raise Malformed("Choose a character file first.", "file")
    bring_in(table, seat, file.read(character.LARGEST_FILE + 1))
    return HttpResponse(status=204)
