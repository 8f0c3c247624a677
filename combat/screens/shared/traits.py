"""A sheet's attributes and skills."""

from dataclasses import dataclass

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.screens.fragment import Partial


@dataclass(frozen=True)
class Traits(Partial):
    """Each is a name, and its level as a word."""

    template = "table/traits.html"
    who: str
    attributes: tuple[tuple[str, str], ...]
    skills: tuple[tuple[str, str], ...]
    is_rollable: bool


def traits(seen: AnyPerception, one: AnySeen) -> Traits | None:
    if one.sheet is None:
        return None
    word = one.sheet.ruleset.ladder.word
    attributes, skills = (
        tuple((name, word(level)) for name, level in levels.items())
        for levels in (one.sheet.attributes, one.sheet.skills)
    )
    return Traits(one.id, attributes, skills, one.is_controlled and not seen.is_backstage)
