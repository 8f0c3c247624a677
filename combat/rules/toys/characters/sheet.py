"""A toy's sheet, and the values that follow from it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from combat.rules.engine import sheet
from combat.rules.engine.fields import (
    Input,
    Name,
    OptionalName,
    column,
    fold,
    named_rows,
    refuse_repeats,
)
from combat.rules.engine.list_fields import LONGEST_LIST, Names, Sentences
from combat.rules.powers.vocabulary import Vocabulary
from combat.rules.toys.attacks.reactions import (
    DAMAGE_TYPES,
    USUAL_REACTIONS,
    DamageType,
    damage_type,
    every_reaction,
)
from combat.rules.toys.attacks.stated_reactions import stated_reactions
from combat.rules.toys.characters.faces import FACES
from combat.rules.toys.characters.skills import usual_parts
from combat.rules.toys.ruleset import BOXES, BRAWL, DODGE, INCHES, LADDER, REPAIR, RULESET
from combat.rules.words import listed, quoted

ATTRIBUTES = RULESET.attributes
USUAL_PARTS = ("head", "body", "arms", "legs")


class Attack(Input):
    name: Name
    skill: Annotated[OptionalName, AfterValidator(lambda skill: skill or BRAWL)] = BRAWL
    type: DamageType = "Crushing"


BUMP = Attack(name="Bump")


def _once_each(names: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return tuple(first.values())


def renamed_parts(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    """A new part that is written in the place of a lost one is that part, renamed."""
    if len(old) != len(new):
        return {}
    kept = set(map(fold, old)) & set(map(fold, new))
    return {a: b for a, b in zip(old, new, strict=True) if not {fold(a), fold(b)} & kept}


class Sheet(sheet.Sheet):
    ruleset = RULESET
    faces = FACES
    vocabulary = Vocabulary(
        damage=LADDER.spelt,
        damage_type=lambda kind: damage_type(kind or BUMP.type),
        attacks="attacks",
        damage_types=DAMAGE_TYPES,
        armour="Durability",
    )

    attacks: Annotated[tuple[Attack, ...], Field(max_length=12), BeforeValidator(named_rows)] = ()
    defence: Annotated[OptionalName, AfterValidator(lambda skill: skill or DODGE)] = DODGE
    reactions: Annotated[
        dict[Name, OptionalName],
        BeforeValidator(column("reaction")),
        AfterValidator(every_reaction),
    ] = USUAL_REACTIONS
    skill_parts: Annotated[
        dict[Name, Names], Field(max_length=sheet.MOST_SKILLS), BeforeValidator(column("parts"))
    ] = {}
    parts: Names = Field(default=(), validate_default=True)
    materials: Names = ()  # what it takes to repair this toy
    gifts: Sentences = ()
    faults: Sentences = ()

    @model_validator(mode="before")
    @classmethod
    def _parts_beside_skills(cls, written: Any) -> Any:
        """A form may give each skill its parts in the same row."""
        rows = written.get("skills") if isinstance(written, dict) else None
        if isinstance(rows, list) and any(isinstance(r, Mapping) and "parts" in r for r in rows):
            return written | {"skill_parts": rows}
        return written

    @field_validator("attacks")
    @classmethod
    def _attacks_differ(cls, attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        refuse_repeats(attack.name for attack in attacks)
        return attacks

    @field_validator("skill_parts")
    @classmethod
    def _skills_differ(cls, used: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        refuse_repeats(used)
        return {skill: _once_each(parts) for skill, parts in used.items() if parts}

    @field_validator("parts")
    @classmethod
    def _read_parts(cls, written: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        """With none written: the usual four, and any other that a skill uses."""
        refuse_repeats(written)
        used = [
            (s, part) for s, parts in info.data.get("skill_parts", {}).items() for part in parts
        ]
        parts = written or _once_each((*USUAL_PARTS, *(part for _, part in used)))[:LONGEST_LIST]
        for skill, part in used:
            if fold(part) not in map(fold, parts):
                raise ValueError(
                    f"{skill} uses {quoted(part)}, which is not {listed(parts, 'or')}."
                )
        return parts

    def edited(self, written: Mapping[str, Any]) -> Self:
        """The skills that use a part follow it to its new name."""
        if "parts" in written:
            parts = super().edited({"parts": written["parts"], "skill_parts": {}}).parts
            if renames := renamed_parts(self.parts, parts):
                links = super().edited({**written, "parts": ()}).skill_parts
                followed = {s: [sheet.renamed(p, renames) for p in on] for s, on in links.items()}
                return super().edited({**written, "skill_parts": followed})
        return super().edited(written)

    @classmethod
    def rename_traits(cls, document: dict[str, Any], renames: Mapping[str, str]) -> None:
        for attack in document["attacks"]:
            attack["skill"] = sheet.renamed(attack["skill"], renames)
        document["defence"] = sheet.renamed(document["defence"], renames)
        links: dict[str, Any] = {}
        for skill, parts in document["skill_parts"].items():
            links.setdefault(sheet.renamed(skill, renames), parts)
        document["skill_parts"] = {skill: links[skill] for skill in _once_each(links)}

    @classmethod
    def reactions_in(cls, words: str) -> dict[str, str]:
        return stated_reactions(words)

    def traits_named(self) -> Iterable[tuple[str, str]]:
        yield "Defends with", self.defence
        for attack in self.attacks:
            yield f"{attack.name} uses", attack.skill
        for skill in self.skill_parts:
            yield "Parts are listed for", skill

    def missing_links(self) -> dict[str, tuple[str, ...]]:
        """The usual parts of each skill that this toy has or rolls, and that lists none."""
        attacks = (attack.skill for attack in self.usable_attacks)
        skills = _once_each((*self.skills, *attacks, self.defence, *self.repair_skills))
        usual = {s: usual_parts(s, self.parts) for s in skills if not self.parts_used(s)}
        return {skill: parts for skill, parts in usual.items() if parts}

    def linked(self, sparing: Iterable[str] = ()) -> Self:
        """With the missing links made, but for the skills that are spared."""
        spared = set(map(fold, sparing))
        links = {s: parts for s, parts in self.missing_links().items() if fold(s) not in spared}
        return self.edited({"skill_parts": self.skill_parts | links})

    @property
    def wound_boxes(self) -> Mapping[str, int]:
        return BOXES

    @property
    def inches(self) -> int:
        return INCHES[self.attributes["Mobility"]]

    @property
    def usable_attacks(self) -> tuple[Attack, ...]:
        """A toy with no attack of its own can still throw its weight about."""
        return self.attacks or (BUMP,)

    def attack_names(self) -> Iterable[str]:
        return (attack.name for attack in self.usable_attacks)

    def attack(self, name: str) -> Attack | None:
        return self._attacks.get(fold(name))

    @cached_property
    def _attacks(self) -> dict[str, Attack]:
        return {fold(attack.name): attack for attack in self.usable_attacks}

    def part(self, name: str) -> str | None:
        """A body part as the sheet spells it."""
        return next((part for part in self.parts if fold(part) == fold(name)), None)

    @cached_property
    def _parts_used(self) -> dict[str, tuple[str, ...]]:
        return {
            fold(skill): tuple(self.part(part) or part for part in parts)
            for skill, parts in self.skill_parts.items()
        }

    def parts_used(self, trait: str) -> tuple[str, ...]:
        return self._parts_used.get(fold(trait), ())

    @cached_property
    def repair_skills(self) -> tuple[str, ...]:
        """Plain Repair first, then such as "Cloth Repair", best first."""
        such = [skill for skill in self.skills if fold(REPAIR) in fold(skill)]
        such.sort(key=lambda skill: (fold(skill) != fold(REPAIR), -self.level(skill)))
        return tuple(such) or (REPAIR,)
