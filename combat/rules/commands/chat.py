"""Talk at the table, whispers and loose dice. They are in the log, but undo passes over them."""

from typing import Annotated

from pydantic import Field

from combat.rules.commands.roll_labels import Label, described
from combat.rules.engine.command import Command, TypedDice, require_gm, require_typed_dice
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.fields import Id, Message, Name
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.dice import BASE_DICE, Die, Modifier, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.words import signed


class Said(Event, kind="said"):
    says = "{text}"
    tone = "chat"
    text: str


class Whispered(Event, kind="whispered"):
    to: str
    text: str

    def line(self, ladder: Ladder) -> Line:
        return Line(f"{self.who} whispers to {self.to}", self.text, tone="chat")


class RolledDice(Event, kind="rolled_dice"):
    rule = "rolls"
    secret: bool = False
    label: str = ""

    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        what = [f"{len(roll.dice)}dF" if roll.level is None else ladder.word(roll.level)]
        what += [signed(modifier.amount) for modifier in roll.modifiers]
        outcome = f"{ladder.word(roll.result)} ({signed(roll.result) if roll.result else 0})"
        text = described(f"rolls {' '.join(what)}", self.label, secret=self.secret)
        return self.saying(text, outcome)


class Say(Command):
    """With `to`, a whisper that is sent to that seat and the sender alone."""

    do = "say"
    gm_only = False
    undoable = False
    text: Message
    to: Id | None = None

    def run(self, play: AnyPlay) -> None:
        sender = play.sender
        if self.to is None:
            play.tell(Said(who=sender.name, text=self.text))
            return
        listener = play.seats.get(self.to)
        if listener is None or listener.role == "spectator":
            raise Refusal("Nobody who can be whispered to has that seat.", "to")
        whisper = Whispered(who=sender.name, to=listener.name, text=self.text)
        play.told.append(Told(whisper, (sender.seat, listener.seat), gm=False))


class RollDice(Command):
    """Fudge dice that belong to no character, on a level or on nothing."""

    do = "roll"
    gm_only = False
    undoable = False
    count: Annotated[int, Field(ge=1, le=20)] = BASE_DICE
    level: Name | None = None
    modifier: Annotated[int, Field(ge=-99, le=99)] = 0
    secret: bool = False
    typed: TypedDice = ()
    label: Label = ""

    def run(self, play: AnyPlay) -> None:
        if self.secret:
            require_gm(play, "roll in secret", "secret")
        require_typed_dice(play, self.typed)
        level = None if self.level is None else play.game.ruleset.level(self.level, "level")
        faces = self.typed[0] if self.typed else [play.chance.die() for _ in range(self.count)]
        roll = Roll(
            who="",
            trait="",
            result=(level or 0) + self.modifier + sum(faces),
            dice=tuple(map(Die, faces)),
            level=level,
            modifiers=(Modifier("modifier", self.modifier),) if self.modifier else (),
            typed=bool(self.typed),
        )
        event = RolledDice(
            who=play.sender.name, secret=self.secret, label=self.label, rolls=(roll,)
        )
        (play.confide if self.secret else play.tell)(event)
