"""Reading a power or a condition that is on no sheet yet."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from combat.rules.engine.fields import malformed
from combat.rules.engine.game import AnyGame
from combat.rules.powers.model import ConditionTerms, Power


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        raise malformed(Power, invalid) from None


def read_power(game: AnyGame, written: object) -> Power:
    """As its game spells it, or raises `Malformed`."""
    with _refusing():
        return game.types.sheet.checker().power(Power.model_validate(written))


def read_condition(game: AnyGame, written: object) -> ConditionTerms:
    with _refusing():
        return game.types.sheet.checker().condition(ConditionTerms.model_validate(written))
