"""A game's rules, as the table plays them."""

from dataclasses import dataclass

from combat.rules.commands.conditions import USUAL_CONDITIONS
from combat.rules.engine.game import AnyGame


@dataclass(frozen=True)
class RulesPage:
    """A game's subclass adds its own tables, read from the rules so that the page stays true."""

    game: AnyGame
    usual_conditions = USUAL_CONDITIONS

    @property
    def template(self) -> str:
        return f"{self.game.key}/rules.html"

    @property
    def levels(self) -> range:
        """The ladder, from the top."""
        ladder = self.game.ruleset.ladder
        return range(ladder.highest, ladder.lowest - 1, -1)
