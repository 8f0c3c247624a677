"""The scene as players are sent it, for a GM who looks as they do, and the GM's own again."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.live import frames, pages
from combat.rules.engine.viewer import GM, PUBLIC
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated


@seated
@require_safe
def scene_view(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_gm(table, seat)
    screen = pages.shared_screen(table, PUBLIC if "players" in request.GET else GM)
    drawn = "".join(screen[name].__html__() for name in ("scene-ground", "scene-tokens"))
    return HttpResponse(frames.heartbeat(table.version) + drawn)
