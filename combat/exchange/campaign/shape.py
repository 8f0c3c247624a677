"""The fields of a campaign file. What is inside a state's documents is for its game to say."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, Field

from combat.exchange.campaign import room
from combat.exchange.campaign.portraits import Portraits
from combat.rules.engine.documents import Document
from combat.rules.engine.fields import Id, Input, Name, Notes, OptionalName
from combat.rules.engine.viewer import Role
from combat.rules.scenes.mat import MOST_SCENES
from combat.rules.scenes.travel import MOST_PRESENT
from combat.table.journal.fields import MOST_DELETED, MOST_PAGES, StoredText, Title, To
from combat.table.library.limits import MOST_BEASTS, MOST_LIBRARY_POWERS
from combat.table.library.pictures import MOST_PICTURES

LARGEST_FILE = room.LARGEST_FILE
MOST_ENCOUNTERS = 100  # in a version 1 file


def _storable(moment: datetime) -> datetime:
    if not 1970 <= moment.year <= 9000:
        raise ValueError("the year is out of range")
    return moment.astimezone(UTC)


def _not_the_invite(slug: str) -> str:
    if slug == "invite":
        raise ValueError("“invite” cannot be a seat's id, since its link would be the invite")
    return slug


Version = Annotated[int, Field(ge=0, le=10**12, strict=True)]
Flag = Annotated[bool, Field(strict=True)]
SeatId = Annotated[str, Field(pattern=r"^[a-z0-9]{1,16}$"), AfterValidator(_not_the_invite)]


class Seat(Input):
    id: SeatId
    name: Name
    role: Role
    removed: Flag = False
    seen_version: Version = 0


class Entry(Input):
    event: Version
    at: Annotated[AwareDatetime, AfterValidator(_storable)]
    seat: str = ""
    do: Annotated[str, Field(min_length=1, max_length=40)]
    told: list[Document]
    reversal: Document = {}
    undoable: Flag = False
    undone: Flag = False


class Ladder(Input):
    lowest: Annotated[int, Field(strict=True, ge=-20, le=0)]
    words: Annotated[list[Name], Field(min_length=1, max_length=40)]


class Told(Input):
    event: Document
    cover: Document = {}
    seats: list[str] = []
    gm: Flag = True
    ladder: Ladder | None = None


RowField = Literal["obstacles", "labels", "walls", "doors", "known"]


class Row(Input):
    """An obstacle, a wall or the like as it was, and where it stood in its list."""

    index: Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
    row: Document


class Reversal(Input):
    setting: Document = {}
    fight: Document | None = None
    combatants: dict[Id, Document | None] = {}
    scenes: dict[Id, Document | None] = {}
    scene_rows: dict[Id, dict[RowField, dict[str, Row | None]]] = {}
    shown: Id | None = None
    waited_in: dict[Id, Id | Literal[""]] = {}
    offstage: Annotated[list[Id], Field(max_length=MOST_SCENES)] = []
    library: dict[Literal["bestiary", "powers"], dict[Name, Document]] = {}
    shelved: dict[Literal["bestiary", "powers"], dict[Name, Id]] = {}


class Picture(Input):
    id: Id
    webp: str  # in Base64


class Page(Input):
    id: Id
    title: Title
    folder: OptionalName = ""
    writer: str
    to: To = ()
    writable: Flag = False
    deleted: Flag = False
    version: Version = 0
    shown_at: Version = 0
    shown_to: To = ()
    text: StoredText
    pictures: list[Picture] = []


class LibraryPower(Input):
    power: Document
    shared: Flag = False


class Stage(Input):
    """A scene that is not shown."""

    scene: Document
    combatants: Annotated[list[Document], Field(max_length=MOST_PRESENT)]


class Table(Input):
    """What a campaign and a version 1 file's prepared encounter both have."""

    name: Name
    note: Notes = ""
    note_picture: str = ""
    setting: Document
    combatants: Annotated[list[Document], Field(max_length=MOST_PRESENT)]


class Encounter(Table):
    id: Annotated[str, Field(pattern=r"^[a-z0-9]{6}$")]


class Campaign(Table):
    rules: str
    table_version: Version
    turn_version: Version
    exported_by: str
    seats: list[Seat]  # with those that were removed, of which a table may have any number
    fight: Document | None
    scenes: Annotated[list[Stage], Field(max_length=MOST_SCENES)] = []
    scenes_before_shown: Annotated[int, Field(ge=0, le=MOST_SCENES, strict=True)] = 0
    bestiary: Annotated[list[dict[str, Any]], Field(max_length=MOST_BEASTS)]
    powers: Annotated[list[LibraryPower], Field(max_length=MOST_LIBRARY_POWERS)] = []
    encounters: Annotated[list[Encounter], Field(max_length=MOST_ENCOUNTERS)] = []
    pictures: Annotated[list[Picture], Field(max_length=MOST_PICTURES)]
    portraits: Portraits = []
    journal: Annotated[list[Page], Field(max_length=MOST_PAGES + MOST_DELETED)] | None = None
    # Each is read as an Entry apart, since one long validation would hold up every other thread.
    log: list[Any]
