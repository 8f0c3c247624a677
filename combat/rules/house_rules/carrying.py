"""Carrying sheets, powers and conditions from one ruleset to another."""

from collections.abc import Mapping
from typing import Any, TypeVar

from combat.rules.engine.fields import Input, fold, read
from combat.rules.engine.sheet import Sheet, renamed
from combat.rules.house_rules.renames import RuleRenames, guessed_renames

Document = dict[str, Any]
Thing = TypeVar("Thing", bound=Input)


class Carrier:
    """Between two classes of sheet. Without `renames`, they are guessed from the two rulesets."""

    def __init__(
        self, old: type[Sheet], new: type[Sheet], renames: RuleRenames | None = None
    ) -> None:
        self.old, self.new = old, new
        self.renames = renames or guessed_renames(old.ruleset, new.ruleset)
        self._traits = {fold(was): now for was, now in self.renames.traits.items()}
        self._attributes = {fold(name): name for name in new.ruleset.attributes}

    def backwards(self) -> "Carrier":
        return Carrier(self.new, self.old, self.renames.backwards())

    def trait(self, name: str) -> str:
        return self._traits.get(fold(name), name)

    def keeps_attribute(self, name: str) -> bool:
        """Whether it is still an attribute, or is now one of the skills."""
        now, rules = fold(self.trait(name)), self.new.ruleset
        is_displaced = fold(name) not in self._traits and now in map(fold, self._traits.values())
        return not is_displaced and now in map(fold, (*rules.attributes, *rules.skills))

    def level(self, level: int) -> int:
        """A level keeps its number, unless rungs have come or gone and its word is still there."""
        old, new = self.old.ruleset.ladder, self.new.ruleset.ladder
        words = [word.lower() for word in new.words]
        is_reshaped = (old.lowest, old.highest) != (new.lowest, new.highest)
        if is_reshaped and (word := old.word(level).lower()) in words:
            return new.lowest + words.index(word)
        return min(max(level, new.lowest), new.highest)

    def word(self, written: object) -> str:
        return self.new.ruleset.ladder.word(self.level(self.old.ruleset.ladder.level(written)))

    def wound(self, level: str) -> str | None:
        """None if that level is gone."""
        wounds = self.renames.wounds
        is_kept = level in self.new.ruleset.track.levels and level not in wounds.values()
        return wounds.get(level, level if is_kept else None)

    def wound_or_lighter(self, level: str) -> str:
        track = self.old.ruleset.track
        kept = filter(None, map(self.wound, track.levels[track.rank(level) :: -1]))
        return next(kept, self.new.ruleset.track.levels[0])

    def terms(self, written: Any) -> Any:
        """Any part of a power or a condition, as a document."""
        if isinstance(written, list | tuple):
            return [self.terms(part) for part in written]
        if not isinstance(written, dict):
            return written
        readers: Mapping[str, Any] = {
            "trait": self.trait,
            "against": self.trait,
            "on": lambda traits: [*dict.fromkeys(map(self.trait, traits))],
            "difficulty": self.word,
            "heal": self.wound_or_lighter,
        }
        return {
            name: value and readers.get(name, self.terms)(value) for name, value in written.items()
        }

    def part(self, thing: Thing) -> Thing:
        """A power, an effect or a condition."""
        return read(type(thing), self.terms(thing.model_dump(mode="json")))

    def sheet(self, sheet: Sheet, *, loses_nothing: bool = False) -> Sheet:
        """With `loses_nothing`, an attribute that is gone stays as a skill, unless it is Fair."""
        attributes, skills = dict[str, int](), dict[str, tuple[str, int]]()
        for name, level in sheet.skills.items():
            now = self.trait(name)
            had = skills.get(fold(now), (now, self.level(level)))
            skills[fold(now)] = had[0], max(had[1], self.level(level))
        for name, level in sheet.attributes.items():
            if self.keeps_attribute(name) or (loses_nothing and level):
                now = self.trait(name)
                skills[fold(now)] = now, self.level(level)
        for key, name in self._attributes.items():
            if key in skills:
                attributes[name] = skills.pop(key)[1]
        document = sheet.model_dump(mode="json")
        document |= {"attributes": attributes, "skills": dict(skills.values())}
        document["powers"] = self.terms(document["powers"])
        self.new.rename_traits(document, self.renames.traits)
        return read(self.new, document, "sheet")

    def names(self, renames: Mapping[str, str]) -> dict[str, str]:
        """A sheet's own renames of its skills."""
        traits = self.renames.traits
        return {renamed(was, traits): renamed(now, traits) for was, now in renames.items()}
