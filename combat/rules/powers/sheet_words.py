"""A sheet with its powers as sentences, so that a change to one can be read."""

from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.sheet_changes import IN_WORDS
from combat.rules.engine.sheet_merge import Document
from combat.rules.powers.model import Power
from combat.rules.powers.power_words import (
    describe_effects,
    describe_power,
    what_it_does,
    what_it_takes,
)


def _power_row(game: AnyGame, power: Power) -> Document:
    return {
        "name": power.name,
        "what_it_does": what_it_does(game, power),
        "what_it_takes": what_it_takes(power),
        "text": power.text,
        IN_WORDS: f"{power.name}. {describe_power(game, power)}".rstrip(),
    }


def shown_in_words(game: AnyGame, sheet: Sheet) -> Document:
    """As it is `shown`, but for powers and whatever else has effects, such as hexes."""
    worded = sheet.shown | {"powers": [_power_row(game, power) for power in sheet.powers]}
    for field in sheet.trait_lists:
        rows = getattr(sheet, field)
        if isinstance(rows, tuple) and rows and hasattr(rows[0], "effects"):
            worded[field] = [
                {part: value for part, value in shown.items() if part not in {"aim", "effects"}}
                | {"what_it_does": describe_effects(game, row.aim, row.effects)}
                for row, shown in zip(rows, worded[field], strict=True)
            ]
    return worded
