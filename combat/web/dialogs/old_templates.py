"""The dialogs that are still bare templates. A game's own, of the same name, comes first."""

from django.http import Http404, HttpRequest, HttpResponse
from django.template import TemplateDoesNotExist, loader
from jinja2 import Undefined, UndefinedError

from combat.exchange.campaign import exporting
from combat.live import webhook
from combat.rules.refusal import Forbidden, Malformed
from combat.table.library import bestiary, encounters, pictures
from combat.table.seats import absence
from combat.table.seats.seating import require_gm
from combat.table.storage import log
from combat.table.storage.snapshot import Seat, Table
from combat.web import links
from combat.web.table_page import whole_number

_NOBODY = Undefined("That dialog is about a combatant, and none was named.", exc=Malformed)  # type: ignore[arg-type]


def _desk(table: Table, gm: Seat) -> dict[str, object]:
    """The lists are read only by a template that calls for them."""
    return {
        "bestiary": lambda: bestiary.bestiary(table),
        "namesake": lambda who: bestiary.namesake(table, who),
        "encounters": lambda: [prepared.view(gm) for prepared in encounters.encounters(table)],
        "pictures": lambda: pictures.stored(table.home),
        "left_out": lambda: exporting.left_out(table, gm),
        "webhook": table.webhook,
        "webhook_outcome": webhook.outcomes.get(table.webhook, ""),
    }


def show(request: HttpRequest, table: Table, seat: Seat, name: str) -> HttpResponse:
    """A template in a `gm` folder is for the GM alone."""
    folders = [
        f"{owner}/{kind}" for owner in (table.game.key, "table") for kind in ("dialogs", "gm")
    ]
    try:
        template = loader.select_template([f"{folder}/{name}.html" for folder in folders])
    except TemplateDoesNotExist:
        raise Http404 from None
    if str(template.origin.template_name).split("/")[1] == "gm":  # type: ignore[attr-defined]
        require_gm(table, seat)
    view, who = table.view(seat), request.GET.get("who", "")
    if who:
        seat.find(table.state.combatants, who)
    own = table.seats if seat.is_gm else {seat.seat: seat}
    context = {
        "dialog": name,
        "game": table.game,
        "view": view,
        "seat": seat,
        "one": view["combatants"].get(who, _NOBODY),
        "controls": bool(who) and seat.controls(table.state.combatants[who]),
        "details": table.game.details(table.state, seat, who) if who else {},
        "details_of": lambda other: table.game.details(table.state, seat, other),
        "query": request.GET,
        "links": {slug: links.seat_link(request, table, other) for slug, other in own.items()},
        "missed": lambda: absence.missed(table, seat, whole_number(request, "since", 0)),
        "latest_action": lambda: log.latest_action(table.id, table.game, seat, table.version),
        "desk": _desk(table, seat) if seat.is_gm else None,
        "home": table.home if table.is_encounter else "",
        "invite": links.invite_link(request, table) if seat.is_gm else None,
    }
    try:
        return HttpResponse(template.render(context, request))
    except UndefinedError:
        if who and not context["controls"]:  # it wanted a secret, which the view leaves out
            raise Forbidden("That is not your character.") from None
        raise
