"""The rules page: a game's own, or as one campaign has set it up."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from combat.rules.engine.game import AnyGame
from combat.screens.games import SCREENS
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated


def show_rules(request: HttpRequest, game: AnyGame, campaign: str = "") -> HttpResponse:
    shown = SCREENS[game.key].rules_page(game, campaign)
    return render(request, shown.template, {"this": shown, "game": game})


@seated
@require_safe
def campaign_rules(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    return show_rules(request, table.game, table.name)
