"""Keeping a sheet's powers in step with the rest of an edit."""

from collections.abc import Mapping
from typing import Any

from combat.rules.engine.fields import fold
from combat.rules.engine.sheet import Sheet, renamed

Document = dict[str, Any]


def rename_in_powers(
    sheet: Document, traits: Mapping[str, str], attacks: Mapping[str, str]
) -> None:
    """Only the owner's own traits follow: what a target rolls is on another sheet."""
    for power in sheet["powers"]:
        power["with"] = renamed(power["with"], attacks)
        if power["roll"]:
            power["roll"]["trait"] = renamed(power["roll"]["trait"], traits)
        if power["when"] == "always" or power["aim"].get("shape") == "self":
            _rename_in_effects(power["effects"], traits)


def _rename_in_effects(effects: list[Document], traits: Mapping[str, str]) -> None:
    for effect in effects:
        condition = effect.get("condition", {})
        for roll in filter(None, (effect.get("resist"), condition.get("shake_off"))):
            roll["trait"] = renamed(roll["trait"], traits)
        if "on" in condition:
            condition["on"] = [renamed(trait, traits) for trait in condition["on"]]
        _rename_in_effects(condition.get("each_turn", []), traits)


def with_effects_kept(
    written: Document, base: Sheet, were: Mapping[str, Mapping[str, str]]
) -> Document:
    """A form's row that says nothing of an aim or effects, as a hex's may, keeps those it had."""
    kept = dict(written)
    for field in were.keys() & type(base).model_fields.keys():
        rows = getattr(base, field)
        if isinstance(rows, tuple) and rows and hasattr(rows[0], "effects"):
            had = {fold(row.name): row.model_dump(include={"aim", "effects"}) for row in rows}
            kept[field] = [
                had.get(were[field][fold(str(row["name"])[:300])], {}) | row
                if row.get("name")
                else row
                for row in written[field]
            ]
    return kept
