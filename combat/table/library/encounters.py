"""Encounters that the GM prepares out of the players' sight."""

from combat import models
from combat.rules.engine import documents
from combat.rules.engine.fields import Id, Name
from combat.rules.refusal import Refusal
from combat.table.commands.admin_command import AdminCommand
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.snapshot import Seat, Table

MOST_ENCOUNTERS = 100


def encounters(table: Table) -> list[Table]:
    prepared = models.Campaign.objects.filter(home=table.home).order_by("created")
    return [store.current(campaign) for campaign in prepared.values_list("id", flat=True)]


def encounter(table: Table, campaign: str) -> Table:
    if not models.Campaign.objects.filter(home=table.home, id=campaign).exists():
        raise Refusal("There is no such encounter.", "encounter")
    return store.current(campaign)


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
