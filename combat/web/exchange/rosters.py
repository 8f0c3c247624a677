"""Characters from text or a spreadsheet: first a preview, which carries the sheets it shows."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe
from pydantic import Field, Json
from pydantic_core import to_json

from combat.exchange.roster import writing
from combat.exchange.roster.encodings import ENCODINGS
from combat.exchange.roster.filling import Roster
from combat.exchange.roster.grid import LARGEST_FILE, is_legacy_text
from combat.exchange.roster.reading import read_roster
from combat.live.broadcast import announce
from combat.rules.commands.bulk_add import BulkAdd
from combat.rules.commands.combatants import MOST_CHARACTERS_A_PLAYER, MOST_COMBATANTS, Add
from combat.rules.engine.fields import Input, read
from combat.rules.engine.sheet import Sheet
from combat.rules.refusal import Forbidden, Refusal
from combat.rules.words import quoted
from combat.screens.shared.dialogs.roster import (
    EncodingChoice,
    RosterPreview,
    Unread,
    previewed_sheet,
)
from combat.table import limits
from combat.table.library.bestiary import bestiary, keep_beast
from combat.table.library.powers import own_powers
from combat.table.seats import seating
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.dialogs.view import drawn
from combat.web.exchange import files
from combat.web.exchange.characters import submit

CSV = "text/csv; charset=utf-8"


class _Previewed(Input):
    sheets: Json[Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MOST_COMBATANTS)]]


def require_playing(seat: Seat) -> None:
    if seat.role == "spectator":
        raise Forbidden("A spectator cannot add characters.")


def _require_theirs_to_add(table: Table, seat: Seat, sheets: Sequence[Sheet]) -> None:
    """A player's come in one at a time, so what would stop a later one is refused before any."""
    if seat.is_gm:
        return
    if other := next((sheet for sheet in sheets if sheet.side != "heroes"), None):
        gm = table.game.wording.gm
        raise Forbidden(f"{other.name} is among the {other.side}, whom only the {gm} can add.")
    if len(table.perception(seat).controlled) + len(sheets) > MOST_CHARACTERS_A_PLAYER:
        raise Refusal(f"One player can have at most {MOST_CHARACTERS_A_PLAYER} characters.")


@seated
@require_safe
def template(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    return files.download(writing.template(table.game), CSV, f"{table.game.key} template", "csv")


@seated
@require_safe
def cast(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    seating.require_gm(table, seat)
    sheets = [one.sheet for one in table.state.combatants.values()]
    return files.download(writing.as_csv(table.game, sheets), CSV, f"{table.name} cast", "csv")


@seated
@require_POST
def preview(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_playing(seat)
    limits.UPLOADS.spend(table.id if seat.is_gm else f"{table.id}-{seat.seat}")
    file = files.uploaded(request)
    raw = file.read(LARGEST_FILE + 1) if file else request.POST.get("pasted", "").encode()
    encoding = request.POST.get("encoding", "")
    choice = EncodingChoice(tuple(ENCODINGS.items()), encoding) if is_legacy_text(raw) else None
    side = "foes" if seat.is_gm and request.GET.get("side") == "foes" else "heroes"
    powers = [one.power for one in own_powers(table, seat)]
    try:
        roster = read_roster(table.game, raw, encoding, powers, side)
        _require_theirs_to_add(table, seat, roster.sheets)
    except Refusal as refusal:
        if choice is None:
            raise
        # The encoding may be the cause, so the choice must stay on offer.
        return drawn(Unread(refusal.reason, choice))
    return drawn(_preview_of(table, seat, roster, choice))


def _preview_of(
    table: Table, seat: Seat, roster: Roster, choice: EncodingChoice | None
) -> RosterPreview:
    sheets = roster.sheets
    names = dict.fromkeys(sheet.name for sheet in sheets)
    present = {one.name for one in table.perception(seat).combatants.values()}
    saved = bestiary(table) if seat.is_gm else ()
    return RosterPreview(
        sheets=tuple(previewed_sheet(table.game, one, writing.extras(one)) for one in sheets),
        is_gm=seat.is_gm,
        is_text=roster.is_text,
        has_foes=any(sheet.side != "heroes" for sheet in sheets),
        skills=roster.skills,
        remarks=roster.remarks,
        encoding=choice,
        at_the_table=tuple(name for name in names if name in present),
        in_the_bestiary=tuple(name for name in names if name in saved),
        written=to_json([sheet.model_dump(mode="json") for sheet in sheets]).decode(),
        key=secrets.token_hex(12),
    )


def _previewed(request: HttpRequest, table: Table) -> list[Sheet]:
    written = read(_Previewed, {"sheets": request.POST.get("sheets", "")}).sheets
    return [read(table.game.types.sheet, sheet) for sheet in written]


@seated
@require_POST
def add(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_playing(seat)
    sheets, key = _previewed(request, table), request.POST.get("key", "")
    if not seat.is_gm:
        _require_theirs_to_add(table, seat, sheets)
        for index, sheet in enumerate(sheets):
            command = {"do": Add.do, "sheet": sheet.model_dump(mode="json")}
            submit(table, seat, command | {"key": key and f"{key}-{index}"})
        return HttpResponse(status=204)
    hides = "hidden" in request.POST
    members = [
        {"sheet": sheet.model_dump(mode="json"), "hidden": hides and sheet.side != "heroes"}
        for sheet in sheets
    ]
    submit(table, seat, {"do": BulkAdd.do, "members": members, "key": key})
    return HttpResponse(status=204)


@seated
@require_POST
def to_bestiary(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    seating.require_gm(table, seat)
    sheets = _previewed(request, table)
    names = [sheet.name for sheet in sheets]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(f"{quoted(twice)} is there twice, and the bestiary keeps one of each name.")

    def keep(locked: Table) -> None:
        for sheet in sheets:
            keep_beast(locked, sheet, sheet.name)

    announce(seating.amend(table.id, keep))
    return HttpResponse(status=204)
