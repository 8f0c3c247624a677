"""Choosing where the table's news is posted."""

from combat import models
from combat.table.commands.admin_command import AdminCommand
from combat.table.storage.snapshot import Seat, Table
from combat.table.webhook_address import WebhookAddress


class SetWebhook(AdminCommand):
    do = "set_webhook"
    url: WebhookAddress = ""

    def run(self, table: Table, seat: Seat) -> None:
        models.Campaign.objects.filter(id=table.id).update(webhook=self.url)
