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


def guessed_renames(old: Ruleset, new: Ruleset) -> RuleRenames:
    """From the lists alone. A name that has only moved from one list to the other is kept."""
    traits = written_over(old.attributes, new.attributes)
    traits |= skills_written_over(old.skills, new.skills)
    was, now = ({*map(fold, (*rules.attributes, *rules.skills))} for rules in (old, new))
    traits = {
        a: b
        for a, b in traits.items()
        if fold(a) == fold(b) or (fold(a) not in now and fold(b) not in was)
    }
    return RuleRenames(traits, written_over(old.track.levels, new.track.levels))
