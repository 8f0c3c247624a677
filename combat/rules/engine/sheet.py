"""What every game's character sheet has."""

import difflib
import re
from collections.abc import Container, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import count
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from combat.rules.engine.condition import Condition
from combat.rules.engine.faces import PLAIN_FACES, SIZES, FaceSet, read_size
from combat.rules.engine.fields import (
    Id,
    Input,
    Name,
    Notes,
    OptionalName,
    column,
    fold,
    named_rows,
    read,
    refuse_repeats,
)
from combat.rules.fudge.ladder import FAIR, POOR
from combat.rules.fudge.ruleset import Ruleset
from combat.rules.powers.faults import fault, within
from combat.rules.powers.model import MOST_POWERS, Power
from combat.rules.powers.vocabulary import Checker, Vocabulary
from combat.rules.words import listed, quoted

Side = Literal["heroes", "foes", "bystanders"]
MOST_SKILLS = 80
LOOKS = frozenset({"face", "portrait", "size"})  # the fields that change no rule
_DRAFT = "draft"  # a sheet in mid-edit, whose powers have yet to follow what was renamed


def unnumbered(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def free_name(name: str, taken: Container[str]) -> str:
    """The name itself, or else with the first number from 2 that is free."""
    stem = unnumbered(name)[:55]
    names = (name if number == 1 else f"{stem} {number}" for number in count(1))
    return next(one for one in names if one not in taken)


def renamed(name: str, renames: Mapping[str, str]) -> str:
    """What something is called now, however its old name was spelt."""
    return next((new for old, new in renames.items() if fold(old) == fold(name)), name)


@lru_cache(maxsize=256)  # so that foes of one kind share it
def _by_folded_name(traits: tuple[tuple[str, int], ...]) -> Mapping[str, tuple[str, int]]:
    return {fold(trait[0]): trait for trait in traits}


class Sheet(Input):
    ruleset: ClassVar[Ruleset]
    faces: ClassVar[FaceSet] = PLAIN_FACES
    sizes: ClassVar[tuple[str, ...]] = tuple(SIZES)
    trait_lists: ClassVar[tuple[str, ...]] = ("skills",)  # the fields whose rows can be rolled
    vocabulary: ClassVar[Vocabulary] = Vocabulary()  # of its powers

    id: Id | None = None
    name: Name
    side: Side = "heroes"
    attributes: dict[str, Any] = Field(default_factory=dict, validate_default=True)
    skills: Annotated[
        dict[Name, Any], Field(max_length=MOST_SKILLS), BeforeValidator(column("level"))
    ] = {}
    powers: Annotated[
        tuple[Power, ...], Field(max_length=MOST_POWERS), BeforeValidator(named_rows)
    ] = ()
    notes: Notes = ""
    private_notes: Notes = ""
    # Left blank, these two follow from the name, once: a sheet keeps them when it is renamed.
    face: OptionalName = Field(default="", validate_default=True)
    size: OptionalName = Field(default="", validate_default=True)
    portrait: OptionalName = ""  # the slug of a stored one, shown in place of the face

    @field_validator("face")
    @classmethod
    def _read_face(cls, written: str, info: ValidationInfo) -> str:
        name = unnumbered(info.data.get("name", ""))
        return cls.faces.read(written) if written else cls.faces.face_for(name)

    @field_validator("size")
    @classmethod
    def _read_size(cls, written: str, info: ValidationInfo) -> str:
        name = unnumbered(info.data.get("name", ""))
        return read_size(written) if written else cls.faces.size_for(name)

    @field_validator("portrait")
    @classmethod
    def _read_portrait(cls, written: str) -> str:
        if not re.fullmatch(r"[a-z0-9]{0,40}", written):
            raise ValueError(f"{quoted(written)} is not a portrait. Upload one from the sheet.")
        return written

    @field_validator("attributes")
    @classmethod
    def _read_attributes(cls, written: Mapping[str, object]) -> dict[str, int]:
        names = {fold(name): name for name in cls.ruleset.attributes}
        levels = dict.fromkeys(cls.ruleset.attributes, FAIR)
        lowest, highest = cls.ruleset.attribute_range
        for key, value in written.items():
            name = names.get(fold(key[:60]))
            if name is None:
                raise ValueError(f"{quoted(key)} is not one of {listed(cls.ruleset.attributes)}.")
            levels[name] = cls._read_level(name, value)
            if not lowest <= levels[name] <= highest:
                span = f"{cls.ruleset.ladder.word(lowest)} to {cls.ruleset.ladder.word(highest)}"
                raise ValueError(f"{name} goes from {span}.")
        return levels

    @field_validator("skills")
    @classmethod
    def _read_skills(cls, written: Mapping[str, object]) -> dict[str, int]:
        refuse_repeats([*cls.ruleset.attributes, *written])
        return {name: cls._read_level(name, value) for name, value in written.items()}

    @field_validator("powers")
    @classmethod
    def _read_powers(cls, written: tuple[Power, ...]) -> tuple[Power, ...]:
        refuse_repeats(power.name for power in written)
        powers = []
        for index, power in enumerate(written):
            with within(index):
                powers.append(cls.checker().power(power))
        return tuple(powers)

    @model_validator(mode="after")
    def _riders_have_attacks(self, info: ValidationInfo) -> Self:
        for index, power in enumerate(self.powers if info.context != _DRAFT else ()):
            if power.rides_on and fold(power.rides_on) not in map(fold, self.attack_names()):
                cause = f"{power.name} rides on {quoted(power.rides_on)}, which the sheet lacks."
                raise fault(cause, "powers", index, "with")
        return self

    @classmethod
    def checker(cls) -> Checker:
        """For powers and conditions in this game."""
        return Checker(cls.ruleset, cls.vocabulary)

    @classmethod
    def _read_level(cls, trait: str, written: object) -> int:
        try:
            return cls.ruleset.ladder.level(written)
        except ValueError as error:
            raise ValueError(f"for {trait}, {error}") from None

    @field_serializer("attributes", "skills")
    def _as_words(self, levels: Mapping[str, int]) -> dict[str, str]:
        return {name: self.ruleset.ladder.word(level) for name, level in levels.items()}

    def listed_traits(self) -> dict[str, int]:
        """Everything on the sheet that can be rolled."""
        return {**self.attributes, **self.skills}

    @cached_property
    def _traits(self) -> Mapping[str, tuple[str, int]]:
        return _by_folded_name(tuple(self.listed_traits().items()))

    def trait(self, written: str) -> tuple[str, int]:
        """A trait's name as the sheet spells it, and its level. An unlisted skill is Poor."""
        return self._traits.get(fold(written), (written, POOR))

    def level(self, trait: str) -> int:
        return self.trait(trait)[1]

    def attack_names(self) -> Iterable[str]:
        """What a power can ride on."""
        return ()

    def power(self, name: str) -> Power | None:
        return next((power for power in self.powers if fold(power.name) == fold(name)), None)

    @cached_property
    def always_on(self) -> tuple[Condition, ...]:
        """The conditions that its powers give for good. Of two with one name, the later."""
        effects = (e for power in self.powers if power.when == "always" for e in power.effects)
        named = {fold(e.condition.name): e.condition for e in effects if e.condition}
        return tuple(map(Condition.of, named.values()))

    def edited(self, written: Mapping[str, Any]) -> Self:
        """With these fields replaced."""
        return read(type(self), {**self.model_dump(), **written, "id": self.id}, "sheet", _DRAFT)

    @classmethod
    def renamed_traits(cls, renames: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
        lists = (renames.get(field, {}) for field in cls.trait_lists)
        return {old: new for names in lists for old, new in names.items()}

    @classmethod
    def rename_traits(cls, document: dict[str, Any], renames: Mapping[str, str]) -> None:
        """Bring the places where a sheet names its own traits into step with their new names."""

    @classmethod
    def reactions_in(cls, words: str) -> dict[str, str]:
        """By damage type, the `reactions` that a gift or a fault states, in a game that has any."""
        return {}

    def traits_named(self) -> Iterable[tuple[str, str]]:
        """Each trait that the sheet names for some use, after the words that introduce it."""
        return ()

    def misspellings(self, usual_skills: Iterable[str]) -> list[str]:
        """A sentence for each such trait that is rolled as Poor, probably by a slip of the pen."""
        usual = {fold(name): name for name in usual_skills}
        own = {key: name for key, (name, _) in self._traits.items()}
        sentences = []
        rolled = [(f"{power.name} rolls", power.roll.trait) for power in self.powers if power.roll]
        for use, trait in (*self.traits_named(), *rolled):
            if (key := fold(trait)) in own:
                continue
            # One of the game's skills may simply be untrained, unless the sheet has it misspelt.
            names = {k: own[k] for k in own.keys() - usual} if key in usual else usual | own
            near = difflib.get_close_matches(key, names, 1, 0.75)
            if near or key not in usual:
                hint = f" Is {quoted(names[near[0]])} the same skill?" if near else ""
                poor = self.ruleset.ladder.untrained
                unknown = f"which is not on the sheet and so counts as {poor}"
                sentences.append(f"{use} {quoted(trait)}, {unknown}.{hint}")
        return sentences

    @property
    def wound_boxes(self) -> Mapping[str, int]:
        """How many boxes each row of the wound track has."""
        raise NotImplementedError

    @property
    def public(self) -> Self:
        """The sheet as its allies know it."""
        return self.model_copy(update={"private_notes": ""}) if self.private_notes else self

    @cached_property
    def shown(self) -> dict[str, Any]:
        """The same, as JSON."""
        return self.model_dump(mode="json", exclude={"id", "private_notes"})
