"""The GM's prepared encounters."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from combat.rules.engine.fields import LONGEST_NAME
from combat.rules.engine.perception import AnyPerception
from combat.screens.dialog import Dialog
from combat.screens.game_screens import Menus
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.start import launch_command
from combat.screens.shared.extra_dialogs import offers
from combat.table.library.encounters import DropEncounter, PrepareEncounter
from combat.table.seen_table import AnySeenTable


class EncounterRow(NamedTuple):
    id: str
    name: str
    cast: tuple[str, ...]
    hidden: int
    has_mat: bool
    notes: str
    launch: Payload
    drop: Payload


@dataclass(frozen=True)
class Encounters(Dialog):
    template = "table/dialogs/encounters.html"
    is_live = True
    prepare = command(PrepareEncounter)
    longest_name = LONGEST_NAME

    rows: tuple[EncounterRow, ...]
    is_fight: bool
    offers_forecast: bool


def _row(prepared: AnySeenTable, menus: Menus) -> EncounterRow:
    seen: AnyPerception = prepared.perception
    return EncounterRow(
        id=prepared.id,
        name=prepared.name,
        cast=tuple(one.name for one in seen.combatants.values()),
        hidden=sum(bool(one.hidden) for one in seen.combatants.values()),
        has_mat=seen.mat is not None,
        notes=prepared.note.text,
        launch=launch_command(menus, prepared.id),
        drop=command(DropEncounter, encounter=prepared.id),
    )


def encounters(seen: AnyPerception, prepared: Iterable[AnySeenTable], menus: Menus) -> Encounters:
    rows = tuple(_row(encounter, menus) for encounter in prepared)
    return Encounters(rows, seen.is_fight, offers(seen.game, "forecast"))
