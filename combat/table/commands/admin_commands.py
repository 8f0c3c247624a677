"""The admin commands, by the name that they are sent under."""

from typing import Any

from combat import models
from combat.rules.refusal import Refusal
from combat.table.commands.add_seat import AddSeat
from combat.table.commands.admin_command import AdminCommand
from combat.table.commands.set_webhook import SetWebhook
from combat.table.library.bestiary import ForgetBeast, SaveBeast, namesake  # noqa: F401
from combat.table.library.encounters import DropEncounter, PrepareEncounter
from combat.table.library.pinned_note import Pin
from combat.table.storage import store
from combat.table.storage.snapshot import Table

_ALL = (SaveBeast, ForgetBeast, PrepareEncounter, DropEncounter, Pin, SetWebhook, AddSeat)
ADMIN_COMMANDS: dict[str, type[AdminCommand]] = {kind.do: kind for kind in _ALL}


def bestiary(table: Table) -> dict[str, dict[str, Any]]:
    beasts = models.Beast.objects.filter(campaign=table.home).order_by("name")
    return dict(beasts.values_list("name", "sheet"))


def encounters(table: Table) -> list[Table]:
    prepared = models.Campaign.objects.filter(home=table.home).order_by("created")
    return [store.current(campaign) for campaign in prepared.values_list("id", flat=True)]


def encounter(table: Table, campaign: str) -> Table:
    if not models.Campaign.objects.filter(home=table.home, id=campaign).exists():
        raise Refusal("There is no such encounter.", "encounter")
    return store.current(campaign)
