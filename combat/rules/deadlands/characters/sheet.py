"""A Deadlands character sheet, and the values that follow from it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from combat.rules.deadlands.attacks.weapons import FIGHTIN, Weapon, shared
from combat.rules.deadlands.characters.faces import FACES
from combat.rules.deadlands.health.wind import Wind, checked_wind
from combat.rules.deadlands.hexes.poker import HANDS, HandName, read_hand
from combat.rules.deadlands.ruleset import (
    ABYSMAL,
    AMAZING,
    FAIR,
    GOOD,
    GREAT,
    LADDER,
    MEDIOCRE,
    POOR,
    RULESET,
    SUPERB,
    Level,
)
from combat.rules.engine import sheet
from combat.rules.engine.fields import (
    Input,
    Name,
    Notes,
    OptionalName,
    Sentence,
    fold,
    named_rows,
    refuse_repeats,
)
from combat.rules.powers.model import Effect, Effects, PowerAim
from combat.rules.powers.vocabulary import Checker, Vocabulary
from combat.rules.words import quoted

ATTRIBUTES = RULESET.attributes
STRENGTH_FOR_LOAD = {"light": POOR, "medium": FAIR, "heavy": GREAT, "huge": AMAZING}
MOST_BOXES = 20  # in one row of the wound track
_SCRATCH_BOXES = (4, 5, 5, 6, 7, 7, 8)  # by Health + Willpower, from 0
_OTHER_BOXES = {"hurt": 2, "very_hurt": 2, "incapacitated": 1, "near_death": 1}
WoundLevel = Literal["scratch", "hurt", "very_hurt", "incapacitated", "near_death"]
UNARMED = "Unarmed"  # for a power to ride on
VOCABULARY = Vocabulary(
    damage=LADDER.spelt,
    wind=checked_wind,
    has_advantages=True,
    has_luck=True,
    attacks="weapons",
    hexes="hexes",
    hands=HANDS,
)
_Rows = BeforeValidator(named_rows)
_Shared = AfterValidator(lambda weapons: tuple(map(shared, weapons)))


class Quirk(Input):
    """A gift gives an Advantage on its trait, if it names one; a fault gives a Disadvantage."""

    name: Sentence
    trait: OptionalName = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, written: Any) -> Any:
        return {"name": written} if isinstance(written, str) else written


class Hex(Input):
    name: Name
    level: Level = FAIR
    difficulty: Level = FAIR
    hand: HandName = "Pair"
    wind: Wind = "0"
    effect: Annotated[Notes, Field(max_length=1000)] = ""
    aim: PowerAim | None = None
    effects: Effects = ()

    @field_validator("effects")
    @classmethod
    def _read_effects(cls, written: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return Checker(RULESET, VOCABULARY).effects(written, read_hand)


class Sheet(sheet.Sheet):
    ruleset = RULESET
    faces = FACES
    trait_lists = ("skills", "hexes")
    vocabulary = VOCABULARY

    armour: Annotated[int, Field(ge=0, le=10)] = 0
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=12), _Rows, _Shared] = ()
    hexes: Annotated[tuple[Hex, ...], Field(max_length=20), _Rows] = ()
    gifts: Annotated[tuple[Quirk, ...], Field(max_length=20), _Rows] = ()
    faults: Annotated[tuple[Quirk, ...], Field(max_length=20), _Rows] = ()
    load: Literal["none", "light", "medium", "heavy", "huge"] = "none"
    gear: Notes = ""
    money: Annotated[float, Field(ge=-1e9, le=1e9)] = 0.0
    bounty: Annotated[int, Field(ge=0, le=10_000)] = 0
    boxes: dict[WoundLevel, Annotated[int, Field(ge=0, le=MOST_BOXES)]] = {}  # where unusual

    @field_validator("weapons")
    @classmethod
    def _weapons_differ(cls, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        refuse_repeats(weapon.name for weapon in weapons)
        return weapons

    @field_validator("hexes")
    @classmethod
    def _hexes_differ(cls, hexes: tuple[Hex, ...], info: ValidationInfo) -> tuple[Hex, ...]:
        refuse_repeats([*ATTRIBUTES, *info.data.get("skills", ()), *(one.name for one in hexes)])
        return hexes

    @classmethod
    def rename_traits(cls, document: dict[str, Any], renames: Mapping[str, str]) -> None:
        for weapon in document["weapons"]:
            weapon["skill"] = sheet.renamed(weapon["skill"], renames)
        for quirk in (*document["gifts"], *document["faults"]):
            quirk["trait"] = sheet.renamed(quirk["trait"], renames)

    def traits_named(self) -> Iterable[tuple[str, str]]:
        for weapon in self.weapons:
            yield f"{weapon.name} uses", weapon.skill
        for quirk in (*self.gifts, *self.faults):
            if quirk.trait:
                yield f"{quoted(quirk.name)} bears on", quirk.trait

    def listed_traits(self) -> dict[str, int]:
        hexes = {spell.name: spell.level for spell in self.hexes}
        return {"Initiative": self.initiative} | super().listed_traits() | hexes

    def attack_names(self) -> Iterable[str]:
        return (UNARMED, *(weapon.name for weapon in self.weapons))

    def hex(self, name: str) -> Hex | None:
        return next((spell for spell in self.hexes if fold(spell.name) == fold(name)), None)

    def weapon(self, name: str) -> Weapon | None:
        return self._weapons.get(fold(name))

    @cached_property
    def _weapons(self) -> dict[str, Weapon]:
        return {fold(weapon.name): weapon for weapon in self.weapons}

    @cached_property
    def is_lucky(self) -> bool:
        return any(power.luck for power in self.powers)

    @property
    def initiative(self) -> int:
        return int((self.attributes["Agility"] + self.attributes["Perception"]) // 2)

    @property
    def usual_boxes(self) -> dict[str, int]:
        grit = self.attributes["Health"] + self.attributes["Willpower"]
        return {"scratch": 3 if grit < 0 else _SCRATCH_BOXES[min(grit, 6)], **_OTHER_BOXES}

    @cached_property
    def wound_boxes(self) -> Mapping[str, int]:
        return self.usual_boxes | {str(level): count for level, count in self.boxes.items()}

    @cached_property
    def parry(self) -> int:
        melee = [FIGHTIN, *(weapon.skill for weapon in self.weapons if not weapon.is_ranged)]
        skill, agility = max(map(self.level, melee)), self.attributes["Agility"]
        for_skill = sum(skill >= step for step in (MEDIOCRE, GOOD, SUPERB))
        for_agility = sum(agility >= step for step in (FAIR, SUPERB))
        return POOR + for_skill + for_agility

    @property
    def overload(self) -> int:
        """How many levels of Strength short of the load."""
        needed = STRENGTH_FOR_LOAD.get(self.load, ABYSMAL)
        return int(max(0, needed - self.attributes["Strength"]))

    @property
    def pace(self) -> int:
        """The basic move, in yards."""
        yards = int(max(2, 8 + 2 * self.attributes["Agility"]))
        return 0 if self.overload > 2 else yards // 2 if self.overload else yards
