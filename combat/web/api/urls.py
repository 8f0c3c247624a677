"""The JSON API's routes."""

from django.urls import URLPattern, URLResolver
from ninja import Router

from combat.web.api import tiles
from combat.web.api.routes import api, router
from combat.web.errors import explaining_methods
from combat.web.exchange.api import router as exchange_router
from combat.web.journal.api import router as journal_router


def api_urls(*others: Router) -> tuple[list[URLResolver | URLPattern], str, str]:
    """Call it once. `others` belong to the packages that the web package does not know."""
    # Exchange comes first, or "import" would be taken for the id of a campaign.
    for one in (exchange_router, router, tiles.router, journal_router, *others):
        api.add_router("", one)
    urls = api.urls
    for route in urls[0]:
        route.callback = explaining_methods(route.callback)  # type: ignore[arg-type]
    return urls
