"""Spending an action on a trait's roll against a difficulty."""

from combat.rules.toys.perception.action_options import ActionOptions
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.ruleset import FAIR, LADDER, SKILLS
from combat.screens.fragment import Partial
from combat.screens.shared.modifier import ModifierField
from combat.screens.toys.hurt_parts import HurtParts


class CheckForm(Partial):
    template = "toys/actions/check.html"
    difficulties = LADDER.words
    usual_difficulty = LADDER.word(FAIR)
    modifier = ModifierField()

    traits: tuple[tuple[str, str], ...]  # each with its label
    hurt_parts: HurtParts
    takes_typed_dice: bool


def check_form(seen: Perception, options: ActionOptions) -> CheckForm:
    """The toy's own traits come first, and then the game's other skills."""
    own = {trait.name: f"{trait.name}, {trait.level}" for trait in options.traits}
    others = ((skill, skill) for skill in sorted(SKILLS, key=str.lower) if skill not in own)
    hurt_parts = HurtParts(options.hurt_parts)
    return CheckForm((*own.items(), *others), hurt_parts, seen.options.typed_dice)
