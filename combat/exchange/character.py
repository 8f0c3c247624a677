"""One character's sheet as a file, to take to another campaign."""

from typing import Any

from combat.exchange import json_file
from combat.exchange.campaign import portraits
from combat.exchange.places import reading
from combat.exchange.text import MB, TooLarge
from combat.rules.engine.fields import Input
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import LOOKS, Sheet
from combat.rules.games import game_named
from combat.rules.house_rules.carrying import Carrier
from combat.rules.refusal import Forbidden, Malformed
from combat.table.library.portraits import find_portrait
from combat.table.library.scenes import find_anywhere
from combat.table.storage.snapshot import Seat, Table

LARGEST_FILE = 1 * MB


class _File(Input):
    rules: str
    settings: dict[str, Any] = {}  # of its campaign, in a game where each has its own
    sheet: dict[str, Any]
    portrait: str = ""  # a WebP, in Base64


def _without_unused(written: Any) -> Any:
    """An older server refuses the fields of powers, so they are left out where they are empty."""
    if isinstance(written, list):
        return [_without_unused(row) for row in written]
    if not isinstance(written, dict):
        return written
    return {
        field: _without_unused(value)
        for field, value in written.items()
        if field not in {"powers", "aim", "effects"} or value not in (None, [])
    }


def export(table: Table, seat: Seat, who: str) -> dict[str, Any]:
    one = find_anywhere(table, seat, who)
    if not seat.controls(one):
        raise Forbidden(f"{one.name} is not your character.", "who")
    file = json_file.stamp(json_file.CHARACTER) | {"rules": table.game.key}
    if own := table.game.house_rules:
        file["settings"] = own.settings.model_dump(mode="json", exclude_defaults=True)
    plain = _without_unused(one.sheet.model_dump(mode="json", exclude={"id", *LOOKS}))
    if one.sheet.edited(dict.fromkeys(LOOKS, "")).shown == one.sheet.shown:
        return file | {"version": 1, "sheet": plain}  # so that an older server opens it too
    file["sheet"] = plain | {"face": one.sheet.face, "size": one.sheet.size}
    if webp := find_portrait(table.id, one.sheet.portrait):
        file["portrait"] = portraits.as_text(webp)
    return file


def read_character(game: AnyGame, raw: bytes) -> tuple[Sheet, bytes]:
    """Its sheet, without an id so that the table can give it a free one, and any portrait."""
    if len(raw) > LARGEST_FILE:
        raise TooLarge("a character file", LARGEST_FILE)
    data = json_file.read_file(raw, json_file.CHARACTER)
    with reading():
        file = _File.model_validate(data)
    with reading("rules"):
        made_for = game_named(file.rules)
    if made_for.key != game.key:
        reason = f"That character is for {made_for.title}, and this table plays {game.title}."
        raise Malformed(reason, "rules")
    with reading("settings"):
        if made_for.house_rules:
            is_stated = "settings" in file.model_fields_set
            made_for = made_for.house_rules.edition_from(file.settings) if is_stated else game
    with reading("sheet"):
        sheet = made_for.types.sheet.model_validate(file.sheet | {"id": None, "portrait": ""})
        if type(sheet) is not game.types.sheet:
            carrier = Carrier(type(sheet), game.types.sheet)
            sheet = carrier.sheet(sheet, loses_nothing=True)
    with reading("portrait"):
        return sheet, portraits.from_text(file.portrait) if file.portrait else b""
