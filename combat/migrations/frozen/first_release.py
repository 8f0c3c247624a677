"""The first release's mats and prepared encounters, as scenes.

The migration and the import of a version 1 file both come here. It works on plain documents, so
that it does the same whatever is added to the rules.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

Document = dict[str, Any]

MAT = {"id": "mat", "name": "The mat"}  # as an undo record's mat is read, which has neither
_BARE_FLOORS = {"toys": {"width": 96, "height": 72}}
_BARE_FLOOR = {"width": 48, "height": 32}


@dataclass(frozen=True, kw_only=True)
class Encounter:
    id: str  # the six characters that followed its campaign's id
    name: str
    note: str
    note_picture: str
    mat: Document | None
    combatants: Sequence[Document]


def mat_as_scene(mat: Document) -> Document:
    return {"picture": "", "notes_picture": "", "has_floor": True} | mat | MAT


def encounter_as_scene(encounter: Encounter, rules: str) -> Document:
    """One with no mat has no floor, and is played like a table with no scene."""
    mat = encounter.mat or _BARE_FLOORS.get(rules, _BARE_FLOOR) | {"has_floor": False}
    named = {"id": encounter.id, "name": encounter.name}
    notes = {"notes": encounter.note, "notes_picture": encounter.note_picture}
    return mat_as_scene(mat) | named | notes


def waiting_cast(encounter: Encounter, clock: int, taken: Container[str]) -> list[Document]:
    """Its combatants, each under a new id that ends in the scene's.

    So no id that is at the table, or that an undo brings back, is in the way. Nor does a player who
    adds a Wolf learn from its id that another waits somewhere.
    """
    cast = sorted(encounter.combatants, key=lambda one: one["joined"])
    names = _names_on_arrival(cast)
    ids: dict[str, str] = {}
    for one in cast:
        name = f"lurking {names[one['id']]}" if one.get("hidden") else names[one["id"]]
        stem = f"{_slug(name)}-{encounter.id}"
        tries = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        ids[one["id"]] = next(w for w in tries if w not in ids.values() and w not in taken)
    return [_renamed(one, ids, clock) for one in cast]


def absentees(scene: str, cast: Iterable[Document]) -> list[Document]:
    return [
        {"name": one["sheet"]["name"], "seat": one["seat"], "scene": scene}
        for one in cast
        if one.get("seat") and one.get("status") != "dead"
    ]


def _names_on_arrival(cast: Iterable[Document]) -> dict[str, str]:
    """Those in sight take their kind's lowest numbers, so a gap in the ids shows no hidden one."""
    kinds: dict[str, list[tuple[int, Document]]] = {}
    for one in cast:
        kind = re.sub(r" [0-9]+$", "", name := one["sheet"]["name"])
        kinds.setdefault(kind, []).append((int(name.removeprefix(kind) or 0), one))
    names = {}
    for kind_of in kinds.values():
        in_order = [one for _, one in sorted(kind_of, key=lambda numbered: numbered[0])]
        seen_first = sorted(in_order, key=lambda one: bool(one.get("hidden")))
        for one, place in zip(seen_first, in_order, strict=True):
            names[one["id"]] = place["sheet"]["name"]
    return names


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower())[:28].strip("-") or "someone"


def _renamed(one: Document, ids: dict[str, str], clock: int) -> Document:
    """An encounter's clock stood at 0, so its wounds are dated by the table's."""
    wounds = [wound | {"at": clock} for wound in one.get("wounds", ())]
    renamed = one | {"id": ids[one["id"]], "sheet": one["sheet"] | {"id": None}, "wounds": wounds}
    if (habit := one.get("habit")) and habit.get("target") in ids:
        renamed["habit"] = habit | {"target": ids[habit["target"]]}
    return renamed
