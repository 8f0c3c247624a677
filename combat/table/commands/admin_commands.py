"""The GM's desk: the bestiary, prepared encounters, the pinned note, the webhook and extra seats.

These admin commands arrive as commands, but are no game events, so undo passes over them.
"""

from typing import Any, ClassVar, Literal, NamedTuple

from combat import models
from combat.rules.engine import documents
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id, Input, Name, Notes, read
from combat.rules.engine.sheet import Sheet, free_name, unnumbered
from combat.rules.refusal import Refusal
from combat.rules.words import quoted
from combat.table.library.pictures import require_picture
from combat.table.seats import tokens
from combat.table.seats.seating import seat_someone
from combat.table.storage import store
from combat.table.storage.snapshot import Seat, Table
from combat.table.webhook_address import WebhookAddress

MOST_BEASTS = 500
MOST_ENCOUNTERS = 100


class Pinned(Event, kind="pinned"):
    says = "pins a note to the table"
    tone = "quiet"


class AdminCommand(Input):
    do: ClassVar[str]

    def run(self, table: Table, seat: Seat) -> Event | None:
        raise NotImplementedError


def bestiary(table: Table) -> dict[str, dict[str, Any]]:
    beasts = models.Beast.objects.filter(campaign=table.home).order_by("name")
    return dict(beasts.values_list("name", "sheet"))


def keep_beast(table: Table, sheet: Sheet, name: str) -> None:
    """A sheet of the same name is replaced."""
    beasts = models.Beast.objects.filter(campaign=table.home)
    if beasts.exclude(name=name).count() >= MOST_BEASTS:
        raise Refusal(f"The bestiary holds at most {MOST_BEASTS} sheets. Forget some first.")
    written = sheet.model_dump(mode="json", exclude={"id"}) | {"name": name}
    beasts.update_or_create(campaign_id=table.home, name=name, defaults={"sheet": written})


def _would_replace(table: Table, sheet: Sheet, name: str) -> bool:
    """Whether the bestiary has a different sheet under this name."""
    beast = models.Beast.objects.filter(campaign=table.home, name=name).first()
    apart = {"id", "name"}
    return beast is not None and (
        read(type(sheet), beast.sheet).model_dump(exclude=apart) != sheet.model_dump(exclude=apart)
    )


class Namesake(NamedTuple):
    name: str
    free_name: str


def namesake(table: Table, who: str) -> Namesake | None:
    """The sheet that saving this combatant would replace, and a name that would spare it."""
    sheet = table.state.combatants[who].sheet
    if not _would_replace(table, sheet, name := unnumbered(sheet.name)):
        return None
    taken = models.Beast.objects.filter(campaign=table.home).values_list("name", flat=True)
    return Namesake(name, free_name(sheet.name, set(taken)))


def encounters(table: Table) -> list[Table]:
    prepared = models.Campaign.objects.filter(home=table.home).order_by("created")
    return [store.current(campaign) for campaign in prepared.values_list("id", flat=True)]


def encounter(table: Table, campaign: str) -> Table:
    if not models.Campaign.objects.filter(home=table.home, id=campaign).exists():
        raise Refusal("There is no such encounter.", "encounter")
    return store.current(campaign)


class SaveBeast(AdminCommand):
    do = "save_beast"
    who: Id
    name: Name | None = None  # by default its own, without the number
    replace: bool = False

    def run(self, table: Table, seat: Seat) -> None:
        sheet = seat.find(table.state.combatants, self.who).sheet
        name = self.name or unnumbered(sheet.name)
        if not self.replace and _would_replace(table, sheet, name):
            raise Refusal(f"The bestiary already has a different {quoted(name)}.", "name")
        keep_beast(table, sheet, name)


class ForgetBeast(AdminCommand):
    do = "forget_beast"
    name: Name

    def run(self, table: Table, seat: Seat) -> None:
        if not models.Beast.objects.filter(campaign=table.home, name=self.name).delete()[0]:
            raise Refusal(f"The bestiary has no {quoted(self.name)}.", "name")


class PrepareEncounter(AdminCommand):
    do = "prepare_encounter"
    name: Name

    def run(self, table: Table, seat: Seat) -> None:
        if models.Campaign.objects.filter(home=table.home).count() >= MOST_ENCOUNTERS:
            raise Refusal(f"A campaign holds at most {MOST_ENCOUNTERS} encounters.", "name")
        models.Campaign.objects.create(
            id=table.home + tokens.new_id()[:6],
            home_id=table.home,
            name=self.name,
            rules=table.game.key,
            setting=documents.dump(table.game.new_state().setting),
        )


class DropEncounter(AdminCommand):
    do = "drop_encounter"
    encounter: Id

    def run(self, table: Table, seat: Seat) -> None:
        if self.encounter == table.id:
            raise Refusal("Delete an encounter from the table, not from inside it.")
        models.Campaign.objects.filter(id=encounter(table, self.encounter).id).delete()


class Pin(AdminCommand):
    """The note that everyone sees; in an encounter, the GM's private notes."""

    do = "pin"
    text: Notes | None = None
    picture: Id | Literal[""] | None = None

    def run(self, table: Table, seat: Seat) -> Event | None:
        text = table.note if self.text is None else self.text
        picture = table.note_picture if self.picture is None else self.picture
        require_picture(table.home, picture)
        models.Campaign.objects.filter(id=table.id).update(note=text, note_picture=picture)
        return Pinned(who=seat.name) if (text or picture) and not table.is_encounter else None


class SetWebhook(AdminCommand):
    do = "set_webhook"
    url: WebhookAddress = ""

    def run(self, table: Table, seat: Seat) -> None:
        models.Campaign.objects.filter(id=table.id).update(webhook=self.url)


class AddSeat(AdminCommand):
    do = "add_seat"
    name: Name
    role: Literal["gm", "spectator"]

    def run(self, table: Table, seat: Seat) -> Event:
        return seat_someone(table, tokens.new_id(), self.name, self.role)


_ALL = (SaveBeast, ForgetBeast, PrepareEncounter, DropEncounter, Pin, SetWebhook, AddSeat)
ADMIN_COMMANDS: dict[str, type[AdminCommand]] = {kind.do: kind for kind in _ALL}
