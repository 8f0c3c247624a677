"""The table's options, its webhook and its name."""

from typing import NamedTuple

from combat.rules.commands.campaign import SetOptions
from combat.rules.engine.fields import LONGEST_NAME
from combat.rules.engine.options import Options
from combat.screens.dialog import Dialog
from combat.screens.payload import command
from combat.table.commands.set_webhook import SetWebhook
from combat.table.seen_table import AnySeenTable


class OptionRow(NamedTuple):
    name: str
    title: str
    description: str
    value: bool | int
    least: int | None


class Settings(Dialog):
    template = "table/dialogs/settings.html"
    set_options = command(SetOptions)
    set_webhook = command(SetWebhook)
    longest_name = LONGEST_NAME

    name: str
    options: tuple[OptionRow, ...]
    webhook: str
    webhook_outcome: str  # how the latest post went


def _rows(options: Options) -> tuple[OptionRow, ...]:
    return tuple(
        OptionRow(
            name=name,
            title=field.title or name,
            description=field.description or "",
            value=getattr(options, name),
            least=next((bound.ge for bound in field.metadata if hasattr(bound, "ge")), None),
        )
        for name, field in type(options).model_fields.items()
    )


def settings(table: AnySeenTable, webhook: str, webhook_outcome: str) -> Settings:
    return Settings(table.name, _rows(table.perception.options), webhook, webhook_outcome)
