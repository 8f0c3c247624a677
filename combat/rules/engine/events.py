"""What happened, as data that is put into words only when it is shown."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from combat.rules.engine.viewer import Viewer
from combat.rules.engine.voice import Voice
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.ladder import Ladder

# A summary stands for the lines after it, up to the next heading or verdict.
Tone = Literal["", "good", "bad", "heading", "chat", "quiet", "summary", "verdict"]
KINDS: dict[str, type["Event"]] = {}


def fared(well: object) -> Tone:
    return "good" if well else "bad"


class NumberedDie(NamedTuple):
    sides: int
    face: int


@dataclass(frozen=True)
class Line:
    """One line of the log: who did what, how it came out, and the working."""

    who: str = ""
    text: str = ""
    outcome: str = ""
    tone: Tone = ""
    detail: str = ""
    rolls: tuple[Roll, ...] = ()
    cards: tuple[str, ...] = ()
    rule: str = ""  # an anchor on the game's rules page
    numbered_dice: tuple[NumberedDie, ...] = ()
    ladder: Ladder | None = None  # the one that it was told in, if the campaign's is another now
    voice: Voice | None = None  # of a line that is spoken in character

    def working(self, roll: Roll, ladder: Ladder) -> str:
        whose = "" if roll.who == self.rolls[0].who else "Opposed by "
        return whose + roll.working(self.ladder or ladder)

    def __str__(self) -> str:
        who = f"{self.who} ({self.voice.by})" if self.voice and self.voice.by else self.who
        said = f"{who}: {self.text}" if self.tone == "chat" else f"{who} {self.text}"
        return f"{said.strip()}: {self.outcome}" if self.outcome else said.strip()


class Event(BaseModel):
    """Its `kind`, fields and defaults are saved data, so the wording is left to `line`.

    It holds names, since combatants come and go.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)
    kind: ClassVar[str]
    says: ClassVar[str] = ""
    rule: ClassVar[str] = ""
    tone: ClassVar[Tone] = ""
    memorable: ClassVar[bool] = False  # a recap tells its line

    who: str = ""
    rolls: tuple[Roll, ...] = ()

    def __init_subclass__(cls, kind: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if kind in KINDS:
            raise TypeError(f"Two events are of the kind {kind!r}.")
        if kind:
            cls.kind = kind
            KINDS[kind] = cls

    def line(self, ladder: Ladder) -> Line:
        return self.saying(self.says.format_map(vars(self)))

    def saying(self, text: str, outcome: str = "", tone: Tone = "", detail: str = "") -> Line:
        return Line(self.who, text, outcome, tone or self.tone, detail, self.rolls, rule=self.rule)

    def line_undone(self, ladder: Ladder) -> Line:
        """What Undo calls it."""
        return self.line(ladder)

    def retold(self, ladder: Ladder) -> str:
        """Its sentence in a recap, or nothing."""
        return str(self.line(ladder)) if self.memorable else ""

    def veiled(self) -> Self:
        """The same event with nothing that gives a mysterious foe's traits away."""
        return self.model_copy(update={"rolls": tuple(roll.veiled() for roll in self.rolls)})

    def dump(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}

    @staticmethod
    def load(data: dict[str, Any]) -> "Event":
        return KINDS[data["kind"]].model_validate(data)


class Replacing(Event):
    """It opens an entry whose outcome stands in place of the latest ones of these commands."""

    commands: tuple[str, ...] = ()


class Told(NamedTuple):
    """An event and its audience. With `seats`, everyone else gets `cover`, or nothing."""

    event: Event
    seats: tuple[str, ...] | None = None
    cover: Event | None = None
    gm: bool = True
    ladder: Ladder | None = None  # of the time, in a game where that can change

    @property
    def is_unheard(self) -> bool:
        """It was done in a scene that is not shown, and is kept only to name its undo."""
        return self.seats == () and not self.gm

    def seen_by(self, viewer: Viewer) -> Event | None:
        if self.seats is None or viewer.seat in self.seats or (self.gm and viewer.is_gm):
            return self.event
        return self.cover

    def dump(self) -> dict[str, Any]:
        data: dict[str, Any] = {"event": self.event.dump()}
        if self.seats is not None:
            data |= {"seats": list(self.seats), "gm": self.gm}
        if self.cover:
            data["cover"] = self.cover.dump()
        if self.ladder:
            data["ladder"] = {"lowest": self.ladder.lowest, "words": list(self.ladder.words)}
        return data

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Told":
        seats = tuple(data["seats"]) if "seats" in data else None
        cover = Event.load(data["cover"]) if "cover" in data else None
        written = data.get("ladder")
        ladder = Ladder(written["lowest"], tuple(written["words"])) if written else None
        return cls(Event.load(data["event"]), seats, cover, data.get("gm", True), ladder)
