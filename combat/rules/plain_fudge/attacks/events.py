"""What an attack tells."""

from typing import Self

from combat.rules.commands.pulled_blows import BlowKind
from combat.rules.engine.attack_event import AttackEvent
from combat.rules.engine.events import Line, fared
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import wound_label
from combat.rules.words import signed

_NO_WORKING = {"degree": None, "factor": None, "damage": None}


class Attacked(AttackEvent, kind="fudge.attacked"):
    """Its rolls, each only if it was made: the attacker's, the defender's, damage."""

    rule = "attacks"
    weapon: str
    blow: BlowKind = "full"
    is_answer: bool = False  # the blow of a target who won the exchange
    terms: tuple[str, ...] = ()  # such as the range, the cover or the target's weapon
    degree: int | None = None
    factor: int | None = None
    damage: int | None = None  # none for a graze
    graze: bool = False
    wound: str = ""
    pulled: str = ""  # what a pulled blow came to instead

    def line(self, ladder: Ladder) -> Line:
        steps = [", ".join(self.terms), self._working()]
        detail = ". ".join(step[0].upper() + step[1:] for step in steps if step)
        if self.blow == "grab":
            outcome = "a hit" if self.hit else "a miss"
            return self.saying(f"grabs at {self.target}", outcome, fared(self.hit), detail)
        effect = self.pulled or wound_label(self.wound) or "no wound"
        outcome = f"{'a graze' if self.graze else 'a hit'}: {effect}" if self.hit else "a miss"
        verb = "hits back at" if self.is_answer else "attacks"
        text = f"{verb} {self.target} with {self.weapon}"
        return self.saying(text, outcome, fared(self.wound), detail)

    def _working(self) -> str:
        if self.degree is None or self.factor is None:
            return ""
        sums = f"relative degree {self.degree}, damage factor {signed(self.factor)}"
        return sums if self.damage is None else f"{sums}: damage {self.damage}"

    def veiled(self) -> Self:
        return super().veiled().model_copy(update=_NO_WORKING | {"terms": ()})

    def from_nowhere(self) -> Self:
        """With nothing from which a shot's range or cover could be worked out."""
        rolls = tuple(roll.veiled() for roll in self.rolls)
        return self.model_copy(update=_NO_WORKING | {"terms": (), "rolls": rolls})
