"""Stating a cover in place of the one that the table works out."""

from combat.rules.scenes.cover import LEVELS
from combat.screens.fragment import Partial


class CoverField(Partial):
    """It sends nothing unless a level is chosen."""

    template = "table/cover_field.html"
    levels = tuple((str(level), words.capitalize()) for level, words in enumerate(LEVELS))
