"""The sheets that a campaign keeps, to add again later."""

from typing import Any, NamedTuple

from combat import models
from combat.rules.engine.fields import Id, Name, read
from combat.rules.engine.sheet import Sheet, free_name, unnumbered
from combat.rules.engine.viewer import GM
from combat.rules.refusal import Refusal
from combat.rules.words import quoted
from combat.table.commands.admin_command import AdminCommand
from combat.table.library.limits import MOST_BEASTS
from combat.table.library.scenes import find_anywhere
from combat.table.storage.snapshot import Seat, Table


def bestiary(table: Table) -> dict[str, dict[str, Any]]:
    beasts = models.Beast.objects.filter(campaign=table.id).order_by("name")
    return dict(beasts.values_list("name", "sheet"))


def keep_beast(table: Table, sheet: Sheet, name: str) -> None:
    """A sheet of the same name is replaced."""
    beasts = models.Beast.objects.filter(campaign=table.id)
    if beasts.exclude(name=name).count() >= MOST_BEASTS:
        raise Refusal(f"The bestiary holds at most {MOST_BEASTS} sheets. Forget some first.")
    written = sheet.model_dump(mode="json", exclude={"id"}) | {"name": name}
    beasts.update_or_create(campaign_id=table.id, name=name, defaults={"sheet": written})


def _would_replace(table: Table, sheet: Sheet, name: str) -> bool:
    """Whether the bestiary has a different sheet under this name."""
    beast = models.Beast.objects.filter(campaign=table.id, name=name).first()
    apart = {"id", "name"}
    return beast is not None and (
        read(type(sheet), beast.sheet).model_dump(exclude=apart) != sheet.model_dump(exclude=apart)
    )


class Namesake(NamedTuple):
    name: str
    free_name: str


def namesake(table: Table, who: str) -> Namesake | None:
    """The sheet that saving this combatant would replace, and a name that would spare it."""
    sheet = find_anywhere(table, GM, who).sheet
    if not _would_replace(table, sheet, name := unnumbered(sheet.name)):
        return None
    taken = models.Beast.objects.filter(campaign=table.id).values_list("name", flat=True)
    return Namesake(name, free_name(sheet.name, set(taken)))


class SaveBeast(AdminCommand):
    do = "save_beast"
    who: Id
    name: Name | None = None  # by default its own, without the number
    replace: bool = False

    def run(self, table: Table, seat: Seat) -> None:
        sheet = find_anywhere(table, seat, self.who).sheet
        name = self.name or unnumbered(sheet.name)
        if not self.replace and _would_replace(table, sheet, name):
            raise Refusal(f"The bestiary already has a different {quoted(name)}.", "name")
        keep_beast(table, sheet, name)


class ForgetBeast(AdminCommand):
    do = "forget_beast"
    name: Name

    def run(self, table: Table, seat: Seat) -> None:
        if not models.Beast.objects.filter(campaign=table.id, name=self.name).delete()[0]:
            raise Refusal(f"The bestiary has no {quoted(self.name)}.", "name")
