"""A weapon whose damage is a number, as people write it: `Sword +3`, `Bow (+2, 20 yards)`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from combat.rules.engine.fields import fold

# Beside a column of one weapon each, these folded headings are its details.
DETAIL_HEADINGS = {
    "damage": "damage",
    "weapondamage": "damage",
    "range": "range",
    "weaponrange": "range",
    "weaponskill": "skill",
}
_DAMAGE = re.compile(r"(?:(?:damage|dmg|ODF) )?([-+]?[0-9]{1,2})(?: damage| dmg)?", re.IGNORECASE)
_RANGE = re.compile(r"(?:range )?([0-9][0-9.]{0,7}) ?(?:yards?|yds?\.?)?", re.IGNORECASE)
_NAME_AND_DAMAGE = re.compile(r"([^()]*\S) ([-+−][0-9]{1,2})")


def counts_damage(model: type[BaseModel]) -> bool:
    return "damage" in model.model_fields and model.model_fields["damage"].annotation is int


def name_and_damage(entry: str) -> dict[str, str] | None:
    """Only a signed number is damage: a Colt 45 is not."""
    match = _NAME_AND_DAMAGE.fullmatch(entry[:400])
    return match and {"name": match[1], **dict(labelled([("", match[2])]))}


def labelled(details: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, str]]:
    """With no label, words are the skill, the first number is the damage and another the range."""
    given = set[str]()
    for written, typed in details:
        label, value = fold(written[:60]), typed.strip().replace("−", "-")
        damage, yards = _DAMAGE.fullmatch(value), _RANGE.fullmatch(value)
        if damage and (label == "damage" or not (label or "damage" in given)):
            label, value = "damage", damage[1]
        elif yards and label in {"", "range"}:
            label, value = "range", yards[1]
        elif not label:
            label = "damage" if damage else "skill"
        if label in given:
            raise ValueError(f"a weapon's {label} is given twice. Name each detail: “damage: 2”.")
        given.add(label)
        yield label, value


def enter_detail(weapons: Any, detail: str, cell: str) -> None:
    """From a column of its own."""
    if not (isinstance(weapons, list) and len(weapons) == 1 and isinstance(weapons[0], dict)):
        raise ValueError("it needs one weapon beside it. For several, write “Bow (+2, 20 yards)”.")
    if detail in weapons[0]:
        raise ValueError(f"the weapon has its {detail} in brackets already.")
    weapons[0].update(labelled([(detail, cell)]))
