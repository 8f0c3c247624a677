"""The `edit` that changes one power or hex, and so merges with others' changes to the rest."""

from typing import Any

from combat.rules.engine.fields import fold
from combat.rules.engine.sheet import Sheet
from combat.rules.powers.model import Power

Document = dict[str, Any]


def changing(
    sheet: Sheet, was: Document | None, now: Document | None, field: str = "powers"
) -> Document:
    """The arguments of that `edit`. `was` is None to add a row, and `now` to remove one.

    The other rows are given by name alone, the same before and after, to keep their order.
    """
    names = [row.name for row in getattr(sheet, field)]
    place = next((n for n, name in enumerate(names) if was and name == was["name"]), len(names))
    if was and place == len(names):  # renamed or removed meanwhile: the merge finds out which
        names = []
    before, after = names[:place], names[place + 1 :]
    old = [*({"name": n} for n in before), *([was] if was else []), *({"name": n} for n in after)]
    new = [
        *({"name": name, "was": name} for name in before),
        *([now | {"was": was["name"] if was else ""}] if now else []),
        *({"name": name, "was": name} for name in after),
    ]
    return {"sheet": {field: new}, "baseline": {field: old}}


def giving(sheet: Sheet, power: Power) -> Document:
    """It takes the place of a namesake."""
    had = sheet.power(power.name)
    was = had.model_dump(mode="json") if had else None
    return changing(sheet, was, power.model_dump(mode="json"))


def can_ride(sheet: Sheet, attack: str) -> bool:
    """Whether the sheet has the attack that a power names, if it names one."""
    return not attack or fold(attack) in map(fold, sheet.attack_names())
