"""The rolls that are made against a power or a condition, by whoever suffers it."""

from dataclasses import replace

from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.hooks import succeeds
from combat.rules.powers.model import Resistance


class Resisted(Event, kind="resisted"):
    rule = "powers"
    what: str = ""
    success: bool
    shaking_off: bool = False

    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        to = f"{'shake off' if self.shaking_off else 'resist'} {self.what}".strip()
        outcome = f"{ladder.word(roll.result)}, {'success' if self.success else 'failure'}"
        return self.saying(f"rolls {roll.trait} to {to}", outcome, fared(self.success))


def resists(
    play: AnyPlay, who: str, resistance: Resistance, what: str, *, shaking_off: bool = False
) -> bool:
    """It takes the chips that are staked, and any real dice that wait in `play.typed[who]`."""
    difficulty = play.game.ruleset.ladder.level(resistance.difficulty)
    roll = play.game.powers.roll(play, who, resistance.trait, difficulty)
    success = succeeds(roll, difficulty)
    _tell(play, roll, Resisted(what=what, success=success, shaking_off=shaking_off))
    return success


def withstands(play: AnyPlay, who: str, trait: str, result: int, what: str) -> bool:
    """An opposed roll against the user's result. A tie changes nothing."""
    roll = replace(play.game.powers.roll(play, who, trait, None), against=result)
    success = roll.result >= result
    _tell(play, roll, Resisted(what=what, success=success))
    return success


def _tell(play: AnyPlay, roll: Roll, event: Resisted) -> None:
    """A power can name any trait, so the working would lay a foe's sheet open."""
    one = play.combatants[roll.who]
    whole, cover = (
        event.model_copy(update={"who": one.name, "rolls": (shown,)})
        for shown in (roll, roll.bare())
    )
    play.tell_of_sheet(whole, one, cover=cover)
