"""A campaign's settings. They are saved data, and whatever can be read as them can be played."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from combat.rules.engine.fields import Input, Name, OptionalName, fold, named_rows, refuse_repeats
from combat.rules.engine.list_fields import entries_split_at
from combat.rules.fudge.ladder import POOR, Ladder
from combat.rules.fudge.ruleset import Ruleset
from combat.rules.fudge.track import DEAD, Track, wound_label
from combat.rules.house_rules.renames import RuleRenames
from combat.rules.powers.faults import fault
from combat.rules.words import listed, quoted

GREAT = 2
ROUND_SECONDS = 3
MOST_RUNGS = 12
LOWEST_RUNG = -6
WORST_PENALTY = -6
MOST_ATTRIBUTES = 12
MOST_LISTED_SKILLS = 200
MOST_WOUND_LEVELS = 8
MOST_BOXES = 10
LONGEST_WORD = 24  # of a level, or of a wound
ROLES = ("strength", "toughness", "initiative", "courage")  # each names an attribute, or none
_NOT_WOUNDS = (DEAD, "miss", "none", "healed", "unhurt", "knocked_out", "down", "up")

LADDER = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary")
ATTRIBUTES = ("Strength", "Agility", "Health", "Perception", "Reasoning", "Willpower")
SKILLS = (
    *("Brawling", "Sword", "Axe", "Club", "Knife", "Spear", "Bow", "Throwing", "Firearms", "Dodge"),
    *("Athletics", "Climbing", "Swimming", "Riding", "Driving", "Stealth", "Lockpicking"),
    *("Tracking", "Survival", "First Aid", "Crafts", "Lore", "Languages", "Magic"),
    *("Persuasion", "Bluffing", "Intimidation", "Haggling", "Leadership", "Performing"),
)


def wound_key(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").replace("_", " ").split())


def _read_rung(word: str) -> str:
    if not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ '’-])*", word) or word.endswith("-"):
        raise ValueError(f"{quoted(word)} cannot be a level. Use a word or two, with no number.")
    return word


def _read_wound_name(name: str) -> str:
    key = wound_key(name)
    if not re.fullmatch(r"[^\W\d_]+(?:_[^\W\d_]+)*", key) or wound_key(wound_label(key)) != key:
        raise ValueError(f"{quoted(name)} cannot be a wound. Use only letters and spaces.")
    if key in _NOT_WOUNDS:
        raise ValueError(f"the table means something else by {quoted(name)}. Pick another word.")
    return wound_label(key)


def _each_once(names: tuple[str, ...]) -> tuple[str, ...]:
    refuse_repeats(names)
    return names


def list_entries(written: Any) -> Any:
    """A list, or text with commas or a line for each."""
    text = written.replace("\n", ",") if isinstance(written, str) else written
    return entries_split_at(",")(text)


def _none_as_blank(written: Any) -> Any:
    return "" if written is None or str(written)[:9].strip().lower() == "none" else written


Word = Annotated[Name, Field(max_length=LONGEST_WORD)]
Role = Annotated[OptionalName, BeforeValidator(_none_as_blank)]
Rung = Annotated[Word, AfterValidator(_read_rung)]
_A_LIST = BeforeValidator(list_entries)
_EACH_ONCE = AfterValidator(_each_once)
_Renames = Annotated[tuple[tuple[Name, Name], ...], Field(max_length=2 * MOST_LISTED_SKILLS)]


class WoundLevel(Input):
    model_config = ConfigDict(serialize_by_alias=True)

    name: Annotated[Word, AfterValidator(_read_wound_name)]
    damage: Annotated[int, Field(ge=1, le=99, alias="from")]  # the least that deals it
    boxes: Annotated[int, Field(ge=1, le=MOST_BOXES)] = 1
    penalty: Annotated[int, Field(ge=WORST_PENALTY, le=0)] = 0  # on every roll
    down: bool = False

    @property
    def key(self) -> str:
        return wound_key(self.name)


WOUNDS = tuple(
    WoundLevel.model_construct(name=name, damage=damage, boxes=boxes, penalty=penalty, down=down)
    for name, damage, boxes, penalty, down in (
        ("Scratch", 1, 3, 0, False),
        ("Hurt", 3, 1, -1, False),
        ("Very Hurt", 5, 1, -2, False),
        ("Incapacitated", 7, 1, 0, True),
        ("Near Death", 9, 1, 0, True),
    )
)


class Settings(Input):
    ladder: Annotated[tuple[Rung, ...], Field(max_length=MOST_RUNGS), _A_LIST, _EACH_ONCE] = LADDER
    lowest: Annotated[int, Field(ge=LOWEST_RUNG, le=POOR)] = -3  # the number of its first word
    attributes: Annotated[
        tuple[Name, ...], Field(min_length=1, max_length=MOST_ATTRIBUTES), _A_LIST, _EACH_ONCE
    ] = ATTRIBUTES
    skills: Annotated[
        tuple[Name, ...], Field(max_length=MOST_LISTED_SKILLS), _A_LIST, _EACH_ONCE
    ] = SKILLS
    strength: Role = "Strength"  # adds to damage in melee, and holds or breaks a grab
    toughness: Role = "Health"  # lessens damage
    initiative: Role = "Agility"  # orders the turns
    courage: Role = "Willpower"  # is rolled against fear
    defence: Name = "Dodge"  # for a sheet that names none
    unarmed: Name = "Brawling"
    wounds: Annotated[
        tuple[WoundLevel, ...],
        Field(min_length=2, max_length=MOST_WOUND_LEVELS),
        BeforeValidator(named_rows),
    ] = WOUNDS
    combat: Literal["alternating", "simultaneous"] = "alternating"
    graze: bool = True
    damage_roll: bool = False
    # What a new character has for free. With no number, half as many as there are attributes.
    attribute_levels: Annotated[int, Field(ge=0, le=99)] | None = None
    skill_levels: Annotated[int, Field(ge=0, le=999)] = 30
    gifts: Annotated[int, Field(ge=0, le=20)] = 2
    starting_set: Literal["", "fantasy", "modern"] = ""  # whose ready-made things it offers
    # What the traits and wounds of those things have been renamed to, each as the old and the new.
    renamed: _Renames = ()
    renamed_wounds: _Renames = ()

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        self._check_traits()
        self._check_wounds()
        return self

    def _check_traits(self) -> None:
        if len(self.ladder) <= GREAT - self.lowest:
            cause = f"it needs at least {GREAT - self.lowest + 1} words, to reach +{GREAT}."
            raise fault(cause, "ladder")
        attributes, words = {*map(fold, self.attributes)}, {*map(fold, self.ladder)}
        for field in ("attributes", "skills"):
            for name in getattr(self, field):
                if not fold(name) or "." in name:
                    raise fault(f"{quoted(name)} needs a letter, and no full stop.", field)
                if fold(name) in words:
                    raise fault(f"{quoted(name)} is a level of the ladder too.", field)
        for skill in self.skills:
            if fold(skill) in attributes:
                raise fault(f"{quoted(skill)} is an attribute too.", "skills")
        for role in ROLES:
            if (name := getattr(self, role)) and name not in self.attributes:
                choices = listed((*self.attributes, "none"), "or")
                raise fault(f"{quoted(name)} is not an attribute. Use {choices}.", role)

    def _check_wounds(self) -> None:
        if len({level.key for level in self.wounds}) < len(self.wounds):
            raise fault("two levels have the same name.", "wounds")
        for index, (lighter, level) in enumerate(pairwise(self.wounds), 1):
            if level.damage <= lighter.damage:
                cause = f"{level.name} must take more damage than {lighter.name} does."
                raise fault(cause, "wounds", index, "from")
            if lighter.down and not level.down:
                cause = f"{lighter.name} puts someone down, so {level.name} must too."
                raise fault(cause, "wounds", index, "down")
            if level.penalty > lighter.penalty and not level.down:
                cause = f"{level.name} cannot hamper less than {lighter.name} does."
                raise fault(cause, "wounds", index, "penalty")
        if self.wounds[0].down:
            raise fault("the lightest wound cannot put anyone down.", "wounds", 0, "down")
        if not self.wounds[-1].down:
            raise fault("the worst wound must put someone down.", "wounds")

    def ruleset(self) -> Ruleset:
        ladder = Ladder(self.lowest, self.ladder)
        down_at = next(level.key for level in self.wounds if level.down)
        return Ruleset(
            ladder=ladder,
            attributes=self.attributes,
            attribute_range=(ladder.lowest, ladder.highest),
            skills=self.skills,
            roles=tuple(getattr(self, role) for role in ROLES),
            track=Track(tuple(level.key for level in self.wounds), down_at),
            round_seconds=ROUND_SECONDS,
        )

    def renames(self) -> RuleRenames:
        """Since the starting set. One to a name that is no longer in use counts for nothing."""
        traits = {*self.attributes, *self.skills, self.defence, self.unarmed}
        wounds = {level.key for level in self.wounds}
        return RuleRenames(
            {was: now for was, now in self.renamed if now in traits},
            {was: now for was, now in self.renamed_wounds if now in wounds},
        )

    def with_renames(self, renames: RuleRenames) -> Self:
        traits, wounds = (tuple(sorted(by.items())) for by in (renames.traits, renames.wounds))
        return self.model_copy(update={"renamed": traits, "renamed_wounds": wounds})

    def penalties(self) -> Mapping[str, int]:
        """By the worst wound. One who fights on is hampered no less than by any lighter one."""
        return {
            level.key: min(lighter.penalty for lighter in self.wounds[: index + 1])
            for index, level in enumerate(self.wounds)
        }
