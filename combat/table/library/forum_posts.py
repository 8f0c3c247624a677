"""The post that a table's webhook writes in, if its channel is a forum.

It is saved as the `thread_id` of the webhook's address, where a GM can also put one.
"""

from combat import models
from combat.table.seats import seating
from combat.table.storage.snapshot import Table
from combat.table.webhook_address import LONGEST_ADDRESS, with_parameter


def saved_address(campaign: str, url: str) -> str:
    """This webhook's address with its post, or "" if it has none yet."""
    saved = models.Campaign.objects.filter(id=campaign).values_list("webhook", flat=True).first()
    return saved if saved and saved.startswith(with_parameter(url, "thread_id", "")) else ""


def save(campaign: str, url: str, thread_id: int) -> str:
    """Returns the new address. One that the GM has set meanwhile is left alone."""
    address = with_parameter(url, "thread_id", str(thread_id))

    def add_thread(table: Table) -> None:
        models.Campaign.objects.filter(id=table.id, webhook=url).update(webhook=address)

    if len(address) <= LONGEST_ADDRESS:
        seating.amend(campaign, add_thread)
    return address
