"""A sheet's attributes and skills, each of which rolls at a tap."""

from fractions import Fraction
from typing import NamedTuple

from combat.rules.commands.checks import Check
from combat.rules.engine.fields import fold
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.fudge.ladder import FAIR
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, arguments, command


class Trait(NamedTuple):
    name: str
    level: str
    asked: str = ""  # the difficulty, if the GM has asked for it
    chance: Fraction | None = None


class Traits(Partial):
    template = "table/traits.html"
    who: str
    attributes: tuple[Trait, ...]
    skills: tuple[Trait, ...]
    is_rollable: bool
    difficulty: str
    untrained: str  # the level of a skill that is not listed
    note: str  # such as that it takes an action
    has_typed_dice: bool
    offers_options: bool = True

    @property
    def roll(self) -> Payload:
        return command(Check, who=self.who, difficulty=self.difficulty)

    @staticmethod
    def of(trait: Trait) -> Payload:
        if trait.asked:
            return arguments(Check, trait=trait.name, difficulty=trait.asked, asked=True)
        return arguments(Check, trait=trait.name)


def traits(seen: AnyPerception, one: AnySeen) -> Traits | None:
    if one.sheet is None:
        return None
    word = one.sheet.ruleset.ladder.word
    is_rollable = one.is_controlled and not seen.is_backstage
    usual = word(FAIR)
    asks = {fold(ask.trait): word(ask.difficulty) for ask in seen.asks if ask.who == one.id}
    notes: set[str] = set()

    def trait(name: str, level: int) -> Trait:
        if not is_rollable:
            return Trait(name, word(level))
        asked = asks.get(fold(name), "")
        terms = {"who": one.id, "trait": name, "difficulty": asked or usual}
        foretold = seen.preview({"do": Check.do, **terms})
        notes.add(foretold.note)
        return Trait(name, word(level), asked, foretold.odds[0].chance if foretold.odds else None)

    attributes, skills = (
        tuple(trait(name, level) for name, level in levels.items())
        for levels in (one.sheet.attributes, one.sheet.skills)
    )
    return Traits(
        one.id,
        attributes,
        skills,
        is_rollable,
        usual,
        one.sheet.ruleset.ladder.untrained,
        max(notes, default=""),
        seen.options.typed_dice,
    )
