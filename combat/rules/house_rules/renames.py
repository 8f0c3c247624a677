"""Which traits and wound levels of one ruleset are which of another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from combat.rules.engine.fields import fold
from combat.rules.fudge.ruleset import Ruleset


@dataclass(frozen=True)
class RuleRenames:
    """From the old name to the new."""

    traits: Mapping[str, str] = field(default_factory=dict)
    wounds: Mapping[str, str] = field(default_factory=dict)

    def backwards(self) -> "RuleRenames":
        traits, wounds = ({b: a for a, b in names.items()} for names in (self.traits, self.wounds))
        return RuleRenames(traits, wounds)

    def then(self, later: "RuleRenames") -> "RuleRenames":
        return RuleRenames(_chained(self.traits, later.traits), _chained(self.wounds, later.wounds))


def _chained(first: Mapping[str, str], later: Mapping[str, str]) -> dict[str, str]:
    names = {was: now for was, now in later.items() if was not in first.values()}
    names |= {was: later.get(now, now) for was, now in first.items()}
    return {was: now for was, now in names.items() if was != now}


def written_over(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """New names that stand in the place of as many lost ones are those, renamed."""
    was, now = [*map(fold, old)], [*map(fold, new)]
    names = {a: new[now.index(key)] for a, key in zip(old, was, strict=True) if key in now}
    for kind, a, a_end, b, b_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        lost = [name for name in old[a:a_end] if fold(name) not in now]
        fresh = [name for name in new[b:b_end] if fold(name) not in was]
        if kind == "replace" and len(lost) == len(fresh):
            names |= zip(lost, fresh, strict=True)
    return {a: b for a, b in names.items() if a != b}


def skills_written_over(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Only in a list that is mostly as it was: another list altogether renames nothing."""
    names = written_over(old, new)
    is_same_list = len(old) == len(new) and 2 * len(set(new) - set(old)) <= len(old) + 1
    return {a: b for a, b in names.items() if is_same_list or fold(a) == fold(b)}


def _in_the_same_role(old: Ruleset, new: Ruleset, by_place: Mapping[str, str]) -> dict[str, str]:
    """A new attribute that does a lost one's job is that one. Of two such, its place decides."""
    was, now = ({*map(fold, rules.attributes)} for rules in (old, new))
    names: dict[str, str] = {}
    pairs = zip(old.roles, new.roles, strict=False)
    for a, b in sorted(pairs, key=lambda pair: pair not in by_place.items()):
        if a and b and fold(a) not in now and fold(b) not in was and b not in names.values():
            names.setdefault(a, b)
    return names


def guessed_renames(old: Ruleset, new: Ruleset) -> RuleRenames:
    """From roles and places in the lists. A name that has only changed lists is kept."""
    by_place = written_over(old.attributes, new.attributes)
    traits = _in_the_same_role(old, new, by_place)
    traits |= {a: b for a, b in by_place.items() if a not in traits and b not in traits.values()}
    traits |= skills_written_over(old.skills, new.skills)
    was, now = ({*map(fold, (*rules.attributes, *rules.skills))} for rules in (old, new))
    traits = {
        a: b
        for a, b in traits.items()
        if fold(a) == fold(b) or (fold(a) not in now and fold(b) not in was)
    }
    return RuleRenames(traits, written_over(old.track.levels, new.track.levels))


def known_or_guessed(old: Ruleset, new: Ruleset, known: RuleRenames) -> RuleRenames:
    """A guess stands only where neither of its names is accounted for."""

    def joined(
        had: Sequence[str], stated: Mapping[str, str], guesses: Mapping[str, str]
    ) -> dict[str, str]:
        sure = {was: now for was, now in stated.items() if was in had}
        return {was: now for was, now in guesses.items() if now not in sure.values()} | sure

    guessed = guessed_renames(old, new)
    return RuleRenames(
        joined((*old.attributes, *old.skills), known.traits, guessed.traits),
        joined(old.track.levels, known.wounds, guessed.wounds),
    )
