"""The dialogs that bring characters to the table."""

from django.http import HttpRequest

from combat.exchange import character
from combat.exchange.text import MB
from combat.rules.engine.fields import read
from combat.screens.games import SCREENS
from combat.screens.payload import command
from combat.screens.shared.dialogs.arrival import Arrival
from combat.screens.shared.dialogs.foes import Beast, Foes, foes
from combat.screens.shared.dialogs.heroes import Heroes, heroes
from combat.screens.shared.face import face_on
from combat.table.library.bestiary import ForgetBeast, bestiary
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.dialogs.view import DialogViews, screen_request


def add_hero(request: HttpRequest, table: Table, seat: Seat) -> Heroes:
    return heroes(table.perception(seat), SCREENS[table.game.key].menus)


def add_foes(request: HttpRequest, table: Table, seat: Seat) -> Foes:
    require_gm(table, seat)
    sheets = (read(table.game.types.sheet, sheet) for sheet in bestiary(table).values())
    saved = (
        Beast(one.name, one.notes, face_on(one), command(ForgetBeast, name=one.name))
        for one in sheets
    )
    return foes(table.game, saved, screen_request(request, table, seat).other_scenes())


def import_character(request: HttpRequest, table: Table, seat: Seat) -> Arrival:
    return Arrival(table.game.title, character.LARGEST_FILE // MB)


DIALOGS: DialogViews = {"heroes": add_hero, "foes": add_foes, "arrival": import_character}
