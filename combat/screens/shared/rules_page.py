"""A game's rules, as the table plays them."""

from combat.rules.engine.game import AnyGame
from combat.rules.powers.power_words import describe_condition
from combat.rules.value import Value
from combat.screens.templating import table_url, url


def rules_address(game: AnyGame) -> str:
    """From a table's page. A campaign that sets its own rules has its own page of them."""
    return table_url("campaign-rules") if game.house_rules else url("rules", game.key)


class RulesPage(Value):
    """A game's subclass adds its own tables, read from the rules so that the page stays true."""

    game: AnyGame
    campaign: str = ""  # its name, if these are its own rules

    @property
    def usual_conditions(self) -> tuple[str, ...]:
        return tuple(describe_condition(self.game, one) for one in self.game.conditions.usual)

    @property
    def template(self) -> str:
        return f"{self.game.key}/rules.html"

    @property
    def levels(self) -> range:
        """The ladder, from the top."""
        ladder = self.game.ruleset.ladder
        return range(ladder.highest, ladder.lowest - 1, -1)
