"""A dialog that needs links or the database is a view that returns a typed dialog."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.screens.dialog import Request
from combat.screens.fragment import Partial
from combat.table.library.scenes import list_scenes
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import View, seated

DialogView = Callable[[HttpRequest, Table, Seat], Partial | None]
DialogViews = Mapping[str, DialogView]  # by the name in the route


def screen_request(request: HttpRequest, table: Table, seat: Seat) -> Request[Any]:
    """The request as the screens take it, with `who`, `controlled` and `require_gm`."""

    def other_scenes() -> list[tuple[str, str]]:
        listed = list_scenes(table) if seat.is_gm and not table.building else []
        return [(scene.id, scene.name) for scene in listed if not scene.is_shown]

    return Request(table.seen_by(seat), request.GET, other_scenes)


def drawn(partial: Partial | None) -> HttpResponse:
    return HttpResponse(partial.__html__() if partial else "")


def as_view(build: DialogView) -> View:
    """For a dialog with a route of its own."""

    @seated
    @require_safe
    def view(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
        return drawn(build(request, table, seat))

    return view
