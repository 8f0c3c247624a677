"""A scene's walls, doors and known floor as rows of their own, so that a command writes few.

Walls and doors are kept in runs, named "walls 0", "walls 1" and so on. Each patch of known floor
has a row, such as "patch 3,1", and "known" lists the patches in order.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, takewhile
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from combat.rules.engine import documents
from combat.rules.engine.documents import Document
from combat.rules.engine.scene import Door, Patch, Scene, Wall

APART = {"walls", "doors", "known"}
RUN_LENGTH = 200
_RUNS: dict[str, TypeAdapter[Any]] = {
    "walls": TypeAdapter(tuple[Wall, ...]),
    "doors": TypeAdapter(tuple[Door, ...]),
}
_ORDER = "known"

Changes = dict[str, str | None]  # each part's text, or None for one that goes


def has_same_row(was: Scene, now: Scene) -> bool:
    """Whether they differ only in their parts."""
    before = vars(was)
    return all(
        before[name] is value or before[name] == value
        for name, value in vars(now).items()
        if name not in APART
    )


def changed_parts(was: Scene | None, now: Scene) -> Changes:
    changes: Changes = {}
    for field in _RUNS:
        changes |= _changed_runs(field, getattr(was, field, ()), getattr(now, field))
    return changes | _changed_patches(was.known if was else (), now.known)


def _changed_runs(field: str, was: tuple[object, ...], now: tuple[object, ...]) -> Changes:
    changes: Changes = {}
    starts = () if was is now else range(0, max(len(was), len(now)), RUN_LENGTH)
    for number, start in enumerate(starts):
        if (run := now[start : start + RUN_LENGTH]) != was[start : start + RUN_LENGTH]:
            changes[f"{field} {number}"] = _RUNS[field].dump_json(run).decode() if run else None
    return changes


def _changed_patches(was: tuple[Patch, ...], now: tuple[Patch, ...]) -> Changes:
    if was is now:
        return {}
    before, after = ({patch.id: patch for patch in patches} for patches in (was, now))
    changes: Changes = {f"patch {gone}": None for gone in before.keys() - after.keys()}
    for name, patch in after.items():
        if (old := before.get(name)) is not patch and old != patch:
            changes[f"patch {name}"] = documents.dump_text(patch)
    if list(before) != list(after):
        changes[_ORDER] = to_json(list(after)).decode() if after else None
    return changes


@lru_cache(maxsize=100)
def _run(field: str, text: str) -> tuple[Any, ...]:
    run: tuple[Any, ...] = _RUNS[field].validate_json(text)
    return run


def assembled(row: Document, parts: Mapping[str, str], earlier: Scene | None = None) -> Scene:
    """What is as it was in `earlier` is taken from it, since sight is cached by identity."""
    found: dict[str, tuple[Any, ...]] = {}
    for field in _RUNS:
        names = takewhile(parts.__contains__, (f"{field} {number}" for number in count()))
        found[field] = tuple(chain.from_iterable(_run(field, parts[name]) for name in names))
    patches = (parts[f"patch {name}"] for name in from_json(parts.get(_ORDER, "[]")))
    found["known"] = tuple(documents.load(Patch, from_json(text)) for text in patches)
    scene: Scene = replace(documents.load(Scene, row), **found)
    if earlier is None:
        return scene
    lists = {field: getattr(earlier, field) for field in Scene.row_fields}
    same = {field: rows for field, rows in lists.items() if rows == getattr(scene, field)}
    return replace(scene, **same)
