"""The answer to "what do I do now?" for one seat."""

from combat.rules.toys.perception.table import Perception
from combat.screens.dialog import Builders
from combat.screens.fragment import Partial

PARTS: Builders = {}


def prompt(seen: Perception) -> tuple[Partial, ...]:
    return ()


def announcement(seen: Perception) -> str:
    return ""
