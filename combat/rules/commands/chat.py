"""Talk at the table, whispers and loose dice. They are in the log, but undo passes over them."""

from typing import Annotated

from pydantic import Field

from combat.rules.commands.roll_labels import Label, described
from combat.rules.engine.command import Command, TypedDice, require_gm, require_typed_dice
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.faces import SHADOW
from combat.rules.engine.fields import Id, Message, Name
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.viewer import PUBLIC, Sight, Viewer
from combat.rules.engine.voice import STRANGER, Voice
from combat.rules.fudge.dice import BASE_DICE, Die, Modifier, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Forbidden, Malformed, Refusal
from combat.rules.words import signed


class Said(Event, kind="said"):
    tone = "chat"
    text: str
    voice: Voice | None = None
    is_unseen: bool = False  # the others do not know who spoke

    def line(self, ladder: Ladder) -> Line:
        detail = f"Heard as “{STRANGER}”" if self.is_unseen else ""
        return Line(self.who, self.text, tone=self.tone, detail=detail, voice=self.voice)


class Whispered(Event, kind="whispered"):
    to: str
    text: str
    voice: Voice | None = None

    def line(self, ladder: Ladder) -> Line:
        return Line(f"{self.who} whispers to {self.to}", self.text, tone="chat", voice=self.voice)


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
    who: Id | None = None  # the character who says it
    voice: Name | None = None  # for a GM, the name of someone who is not at the table

    def authorise(self, play: AnyPlay) -> None:
        if self.voice:
            require_gm(play, "speak under another name", "voice")
        if self.who and self.voice:
            raise Malformed("Give “who” or “voice”, and not both.", "voice")
        if self.who and not play.sender.controls(one := play.combatants[self.who]):
            raise Forbidden(f"{one.name} is not your character.", "who")

    def _speaker(self, play: AnyPlay, hearer: Viewer) -> tuple[str, Voice | None]:
        """The name and the face that this hearer knows the speaker by."""
        sender = play.sender
        if self.voice:
            return self.voice, Voice(face=play.game.types.sheet.faces.face_for(self.voice))
        if not self.who:
            return sender.name, None
        one = play.combatants[self.who]
        sight = hearer.sight(one)
        # A player chooses their character's name and face, so their own name always goes with it.
        by = sender.name if not sender.is_gm or (one.seat and sight) else ""
        if sight < Sight.DEFENCES:
            return one.name if sight else STRANGER, Voice(face=SHADOW, by=by)
        return one.name, Voice(face=one.sheet.face, portrait=one.sheet.portrait, by=by)

    def _aloud(self, play: AnyPlay) -> Told:
        name, voice = self._speaker(play, PUBLIC)
        heard = Said(who=name, text=self.text, voice=voice)
        if not self.who or PUBLIC.sight(one := play.combatants[self.who]) >= Sight.DEFENCES:
            return Told(heard)
        name, voice = self._speaker(play, play.sender)
        said = Said(who=name, text=self.text, voice=voice, is_unseen=not PUBLIC.sight(one))
        return Told(said, (one.seat,) if one.seat else (), heard)

    def run(self, play: AnyPlay) -> None:
        sender = play.sender
        if self.to is None:
            play.told.append(self._aloud(play))
            return
        listener = play.seats.get(self.to)
        if listener is None or listener.role == "spectator":
            raise Refusal("Nobody who can be whispered to has that seat.", "to")
        name, voice = self._speaker(play, listener)
        whisper = Whispered(who=name, to=listener.name, text=self.text, voice=voice)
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
