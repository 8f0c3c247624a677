"""Buying a stroke of luck in the story."""

from typing import Literal

from combat.rules.deadlands.chips.fate_chips import pay_chip
from combat.rules.deadlands.state import Play
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Sentence
from combat.rules.fudge.ladder import Ladder

SIZES = {"white": "minor", "red": "major"}


class CoincidenceBought(Event, kind="deadlands.coincidence_bought"):
    rule = "second-chances"
    memorable = True
    chip: Literal["white", "red"]
    text: str

    def line(self, ladder: Ladder) -> Line:
        bought = f"spends a {self.chip} chip on a {SIZES[self.chip]} coincidence"
        return self.saying(bought, self.text)


class Coincidence(OwnCommand):
    """The table only tells of it. A Marshal who will not have it undoes it."""

    do = "coincidence"
    chip: Literal["white", "red"]
    text: Sentence

    def run(self, play: Play) -> None:
        one = pay_chip(play, self.who, self.chip)
        play.tell(CoincidenceBought(who=one.name, chip=self.chip, text=self.text), one)
