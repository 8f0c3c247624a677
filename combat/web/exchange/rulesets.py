"""A ruleset file: saving one, and opening one into a campaign after a look at what it does."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST, require_safe
from pydantic_core import to_json

from combat.exchange import ruleset
from combat.rules.house_rules.command import foretell
from combat.rules.refusal import Malformed
from combat.screens.shared.dialogs.rulesets import RulesetPreview
from combat.table.commands.envelope import Envelope
from combat.table.library.stock import Stock
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.dialogs.view import drawn
from combat.web.exchange import files
from combat.web.sending import send


def ruleset_file(table: Table, seat: Seat) -> HttpResponse:
    written = to_json(ruleset.export(table, seat), indent=2) + b"\n"
    return files.download(written, files.JSON, table.name, "ruleset.json")


def bring_in(table: Table, seat: Seat, opened: ruleset.Ruleset) -> int:
    return send(table, seat, Envelope(opened.command_for(table), stock=opened.stock)).version


def _chosen(request: HttpRequest, table: Table, seat: Seat) -> ruleset.Ruleset:
    """A starting set if the address names one, and otherwise the form's file."""
    house_rules = ruleset.require_house_rules(table, seat)
    if (key := request.GET.get("set")) is not None:
        titles = {one.key: one.title for one in house_rules.starting_sets}
        return ruleset.Ruleset(titles.get(key, "The defaults"), house_rules.starting_from(key))
    if not (file := files.uploaded(request)):
        raise Malformed("Choose a ruleset file first.", "file")
    return ruleset.read_ruleset(file.read(ruleset.LARGEST_FILE + 1))


@seated
@require_safe
def export(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    return ruleset_file(table, seat)


@seated
@require_POST
def preview(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    opened = _chosen(request, table, seat)
    change = foretell(table.game, table.state, opened.command_for(table), seat)
    stock = opened.stock or Stock((), (), {})
    new = stock.new_to(table.id)
    arriving = set(new.names)
    return drawn(
        RulesetPreview(
            name=opened.name,
            starting_set=request.GET.get("set"),
            changes=change.changes,
            losses=change.losses,
            sheets=len(new.sheets),
            powers=len(new.powers),
            namesakes=tuple(name for name in stock.names if name not in arriving),
        )
    )


@seated
@require_POST
def upload(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    bring_in(table, seat, _chosen(request, table, seat))
    return HttpResponse(status=204)


urlpatterns = [
    path("ruleset/export", export, name="export-ruleset"),
    path("ruleset/preview", preview, name="preview-ruleset"),
    path("ruleset/import", upload, name="import-ruleset"),
]
