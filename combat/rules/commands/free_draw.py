"""Cards drawn for whatever the table likes, from a deck of their own."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.roll_labels import Label, described
from combat.rules.engine.command import Command, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.ladder import Ladder
from combat.rules.playing_cards import JOKERS, Card, draw_from_fresh_deck, short_name
from combat.rules.words import counted

MOST_CARDS = 20


class DrewCards(Event, kind="drew_cards"):
    rule = "rolls"
    cards: tuple[Card, ...]
    label: str = ""
    secret: bool = False

    def line(self, ladder: Ladder) -> Line:
        text = f"draws {counted(len(self.cards), 'card')}"
        text = described(text, self.label, secret=self.secret)
        return replace(self.saying(text, ", ".join(map(short_name, self.cards))), cards=self.cards)


class DrawCards(Command):
    """The deck is whole each time, so a draw tells nothing of a fight's cards."""

    do = "draw_cards"
    gm_only = False
    undoable = False
    count: Annotated[int, Field(ge=1, le=MOST_CARDS)] = 1
    jokers: bool = True
    label: Label = ""
    secret: bool = False

    def run(self, play: AnyPlay) -> None:
        if self.secret:
            require_gm(play, "draw in secret", "secret")
        cards = draw_from_fresh_deck(play.chance, self.count, () if self.jokers else JOKERS)
        event = DrewCards(who=play.sender.name, cards=cards, label=self.label, secret=self.secret)
        (play.confide if self.secret else play.tell)(event)
