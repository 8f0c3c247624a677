"""Weapons, and the list that the table comes with."""

from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from combat.rules.deadlands.ruleset import FAIR, Level
from combat.rules.engine.fields import Input, Name, fold
from combat.rules.words import quoted

WeaponState = Literal["holstered", "drawn", "dropped"]
Range = Literal["point_blank", "short", "medium", "long"]
FIGHTIN, SHOOTIN = "Fightin'", "Shootin'"
MOST_SHOTS = 200
FASTEST_RATE = 10


class Weapon(Input):
    """`state` and `loaded` are how it arrives; the combatant keeps track from then on."""

    name: Name
    kind: Literal["melee", "ranged"] = "ranged"
    skill: Name = SHOOTIN
    rating: Level = FAIR
    quick_draw: Level = FAIR
    shots: Annotated[int, Field(ge=1, le=MOST_SHOTS)] = 6
    rate: Annotated[int, Field(ge=1, le=FASTEST_RATE)] = 1
    range: Annotated[int, Field(ge=1, le=1000)] = 10  # short range, in yards
    state: WeaponState = "holstered"
    loaded: Annotated[int, Field(ge=0)] | None = None
    natural: bool = False  # such as a bite, which is always drawn

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, written: Any) -> Any:
        if isinstance(written, str):
            return shipped_weapon(written).model_dump()
        if not isinstance(written, dict):
            return written
        if "kind" in written:
            return {"skill": FIGHTIN, **written} if written["kind"] == "melee" else written
        # {"name": "Knife", "state": "drawn"} is the shipped knife, not a gun of that name.
        shipped = _BY_NAME.get(fold(str(written.get("name"))[:60]))
        return shipped.model_dump() | written if shipped else written

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if (self.loaded or 0) > self.shots:
            raise ValueError(f"the {self.name} holds only {self.shots}.")
        return self

    @property
    def is_ranged(self) -> bool:
        return self.kind == "ranged"


@lru_cache(maxsize=256)
def shared(weapon: Weapon) -> Weapon:
    """One copy for all the sheets that carry it."""
    return weapon


def _ranged(name: str, rating: str, draw: str, *numbers: int, skill: str = SHOOTIN) -> Weapon:
    shots, rate, yards = numbers
    return Weapon(
        name=name, kind="ranged", skill=skill, rating=rating, quick_draw=draw,
        shots=shots, rate=rate, range=yards,
    )  # fmt: skip


def _melee(name: str, rating: str, draw: str, skill: str = FIGHTIN) -> Weapon:
    return Weapon(name=name, kind="melee", skill=skill, rating=rating, quick_draw=draw)


SHIPPED_WEAPONS = (
    _ranged("Derringer", "Mediocre", "Mediocre", 2, 2, 4),
    _ranged("Pocket pistol", "Mediocre", "Fair", 5, 3, 7),
    _ranged("Revolver", "Fair", "Fair", 6, 3, 10),
    _ranged("Cavalry pistol", "Fair", "Fair", 6, 2, 15),
    _ranged("Shotgun", "Good", "Good", 2, 2, 8),
    _ranged("Carbine", "Fair", "Great", 7, 2, 25),
    _ranged("Lever rifle", "Fair", "Great", 12, 2, 35),
    _ranged("Buffalo rifle", "Good", "Great", 1, 1, 60),
    _ranged("Crank gun", "Great", "Legendary", 40, 5, 30, skill="Artillery"),
    _ranged("Short bow", "Poor", "Good", 1, 1, 15, skill="Bow"),
    _ranged("Long bow", "Mediocre", "Great", 1, 1, 25, skill="Bow"),
    _ranged("Throwing knives", "Mediocre", "Fair", 3, 2, 4, skill="Throwin'"),
    _melee("Knife", "Mediocre", "Fair"),
    _melee("Hatchet", "Fair", "Fair"),
    _melee("Sabre", "Fair", "Good"),
    _melee("Pickaxe", "Good", "Great"),
)
_BY_NAME = {fold(weapon.name): weapon for weapon in SHIPPED_WEAPONS}


def shipped_weapon(name: str) -> Weapon:
    if weapon := _BY_NAME.get(fold(name[:60])):
        return weapon
    raise ValueError(f"{quoted(name)} is not on the table's list of weapons.")
