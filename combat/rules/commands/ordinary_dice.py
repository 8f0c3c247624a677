"""Numbered dice, such as 2d6, for whatever the table rolls beside its Fudge dice."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.roll_labels import Label, described
from combat.rules.commands.slash_commands.keyboards import plain
from combat.rules.engine.command import Command, require_gm
from combat.rules.engine.events import Event, Line, NumberedDie
from combat.rules.engine.fields import Input
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Malformed, Refusal
from combat.rules.words import signed

MOST_DICE = 20
MOST_SIDES = 1000
_DIE = r"(\d{0,4})d(\d{1,4}|%)"
_SUM = re.compile(rf"{_DIE}(?:\+{_DIE}|[-+]\d{{1,3}})*")


def _number(number: int) -> str:
    return signed(number).removeprefix("+")


class RolledOrdinaryDice(Event, kind="rolled_ordinary_dice"):
    """Its one roll holds only the total, since a roll's own dice are Fudge dice."""

    formula: str
    faces: tuple[NumberedDie, ...] = ()  # none if the total was typed
    modifier: int = 0
    label: str = ""
    secret: bool = False

    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        dice = roll.result - self.modifier
        working = f"{'typed ' * roll.typed}dice {_number(dice)}"
        if self.modifier:
            working += f", modifier {signed(self.modifier)} = {_number(roll.result)}"
        text = described(f"rolls {self.formula}", self.label, secret=self.secret)
        line = self.saying(text, _number(roll.result), detail=working)
        return replace(line, rolls=(), numbered_dice=self.faces)


class Handful(Input):
    count: Annotated[int, Field(ge=1, le=MOST_DICE)] = 1
    sides: Annotated[int, Field(ge=2, le=MOST_SIDES)]


def _read_dice(written: str) -> tuple[tuple[Handful, ...], int]:
    """The dice, and what is added to them."""
    text = re.sub(r" ?([-+d]) ?", r"\1", " ".join(plain(written).lower().split()))
    if not _SUM.fullmatch(text):
        raise Malformed("Write dice such as d20, 3d6+1 or 2d8+d4.", "formula")
    dice = [(int(n or 1), int(d.replace("%", "100"))) for n, d in re.findall(_DIE, text)]
    if not all(0 < n <= MOST_DICE and 1 < d <= MOST_SIDES for n, d in dice):
        raise Malformed(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.", "formula")
    added = sum(map(int, re.findall(r"[-+]\d+\b", text)))
    return tuple(Handful(count=n, sides=d) for n, d in dice), added


class RollOrdinaryDice(Command):
    do = "roll_ordinary"
    gm_only = False
    undoable = False
    handfuls: Annotated[tuple[Handful, ...], Field(max_length=MOST_DICE)] = ()
    formula: Annotated[str, Field(max_length=80)] = ""  # in place of those, as in "3d6+1"
    modifier: Annotated[int, Field(ge=-999, le=999)] = 0
    label: Label = ""
    secret: bool = False
    total: int | None = None  # of real dice, before the modifier

    def run(self, play: AnyPlay) -> None:
        if self.secret:
            require_gm(play, "roll in secret", "secret")
        handfuls, added = (self.handfuls, 0) if self.handfuls else _read_dice(self.formula)
        modifier = self.modifier + added
        sides = [handful.sides for handful in handfuls for _ in range(handful.count)]
        if len(sides) > MOST_DICE:
            raise Malformed(
                f"Roll at most {MOST_DICE} dice at once.", "formula" if self.formula else "handfuls"
            )
        formula = "+".join(f"{handful.count}d{handful.sides}" for handful in handfuls)
        faces: tuple[NumberedDie, ...] = ()
        if self.total is None:
            faces = tuple(NumberedDie(n, play.chance.pick(range(1, n + 1))) for n in sides)
        elif not play.setting.options.typed_dice:
            raise Refusal("This table does not take typed dice. It is a table option.", "total")
        elif not len(sides) <= self.total <= sum(sides):
            raise Malformed(f"{formula} comes to {len(sides)} to {sum(sides)}.", "total")
        result = (self.total or sum(die.face for die in faces)) + modifier
        event = RolledOrdinaryDice(
            who=play.sender.name,
            rolls=(Roll("", "", result, (), typed=not faces),),
            formula=formula + (signed(modifier) if modifier else ""),
            faces=faces,
            modifier=modifier,
            label=self.label,
            secret=self.secret,
        )
        (play.confide if self.secret else play.tell)(event)
