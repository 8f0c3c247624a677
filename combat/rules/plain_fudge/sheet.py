"""A character's sheet, and the values that follow from it under one campaign's settings."""

import threading
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar
from weakref import WeakValueDictionary

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from combat.rules.engine import sheet
from combat.rules.engine.fields import Input, Name, OptionalName, fold, named_rows, refuse_repeats
from combat.rules.engine.list_fields import Sentences
from combat.rules.fudge.ladder import FAIR
from combat.rules.plain_fudge.damage import DamageTable, read_damage
from combat.rules.plain_fudge.faces import FACES
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.powers.model import Length
from combat.rules.powers.vocabulary import Vocabulary

MOST_WEAPONS = 12
UNARMED = "Unarmed"
UNARMED_DAMAGE = -1


def _blank_as(value: object) -> BeforeValidator:
    """A form sends an empty field as empty text."""
    return BeforeValidator(lambda written: value if written in ("", None) else written)


Amount = Annotated[int, Field(ge=-20, le=20), _blank_as(0)]
Count = Annotated[int, Field(ge=0, le=1_000_000), _blank_as(0)]


class Weapon(Input):
    """Teeth and claws are weapons like any other."""

    name: Name
    skill: OptionalName = Field(default="", validate_default=True)  # by default, its own name
    damage: Amount = 0
    range: Annotated[Length | None, _blank_as(None)] = None  # in yards, if it is not for melee

    @field_validator("skill")
    @classmethod
    def _read_skill(cls, written: str, info: ValidationInfo) -> str:
        return written or str(info.data.get("name", ""))


class Sheet(sheet.Sheet):
    """Only a subclass from `sheet_under` has a ruleset, and so can be read."""

    settings: ClassVar[Settings]
    damage_table: ClassVar[DamageTable]
    penalties: ClassVar[Mapping[str, int]]
    edition: ClassVar[Any] = None  # the game that is played with it
    faces = FACES
    vocabulary = Vocabulary(damage=read_damage, counts_damage=True, attacks="weapons")

    weapons: Annotated[
        tuple[Weapon, ...], Field(max_length=MOST_WEAPONS), BeforeValidator(named_rows)
    ] = ()
    defence: OptionalName = Field(default="", validate_default=True)
    scale: Amount = 0
    armour: Annotated[int, Field(ge=0, le=20), _blank_as(0)] = 0
    shield: Annotated[int, Field(ge=0, le=6), _blank_as(0)] = 0
    gifts: Sentences = ()
    faults: Sentences = ()
    fudge_points: Count = 0
    experience: Count = 0

    @field_validator("weapons")
    @classmethod
    def _weapons_differ(cls, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        refuse_repeats(weapon.name for weapon in weapons)
        return weapons

    @field_validator("defence")
    @classmethod
    def _read_defence(cls, written: str) -> str:
        return written or cls.settings.defence

    @classmethod
    def rename_traits(cls, document: dict[str, Any], renames: Mapping[str, str]) -> None:
        for weapon in document["weapons"]:
            weapon["skill"] = sheet.renamed(weapon["skill"], renames)
        document["defence"] = sheet.renamed(document["defence"], renames)

    def traits_named(self) -> Iterable[tuple[str, str]]:
        yield "Defends with", self.defence
        for weapon in self.weapons:
            yield f"{weapon.name} uses", weapon.skill

    @cached_property
    def wound_boxes(self) -> Mapping[str, int]:
        return {level.key: level.boxes for level in self.settings.wounds}

    def in_role(self, attribute: str) -> int:
        """The level of an attribute that the settings name, if they name one."""
        return int(self.attributes.get(attribute, FAIR))

    @property
    def defensive_factor(self) -> int:
        return self.in_role(self.settings.toughness) + self.armour + self.scale

    def offensive_factor(self, weapon: Weapon) -> int:
        strength = 0 if weapon.range else self.in_role(self.settings.strength)
        return weapon.damage + strength + self.scale

    @cached_property
    def usable_weapons(self) -> tuple[Weapon, ...]:
        """Anyone can fight unarmed, as well as the sheet says or else in the usual way."""
        if any(fold(weapon.name) == fold(UNARMED) for weapon in self.weapons):
            return self.weapons
        bare = Weapon(name=UNARMED, skill=self.settings.unarmed, damage=UNARMED_DAMAGE)
        return (*self.weapons, bare)

    def weapon(self, name: str) -> Weapon | None:
        return next((one for one in self.usable_weapons if fold(one.name) == fold(name)), None)

    def attack_names(self) -> Iterable[str]:
        return (weapon.name for weapon in self.usable_weapons)


_in_use: WeakValueDictionary[Settings, type[Sheet]] = WeakValueDictionary()
_making = threading.Lock()


def sheet_under(settings: Settings) -> type[Sheet]:
    """Equal settings share one class, for as long as any sheet of it is about."""
    with _making:
        if (kind := _in_use.get(settings)) is None:
            own = {
                "settings": settings,
                "ruleset": settings.ruleset(),
                "damage_table": DamageTable.of(settings),
                "penalties": settings.penalties(),
            }
            kind = _in_use[settings] = type("Sheet", (Sheet,), {"__module__": __name__, **own})
        return kind
