"""Moving the game's clock on."""

from combat.rules.commands.campaign import PassTime
from combat.rules.engine.perception import AnyPerception
from combat.rules.words import DAY, HOUR, MINUTE, YEAR
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import arguments, command

_WEEK = 7 * DAY
_STEPS = (4 * MINUTE, 20 * MINUTE, HOUR, 8 * HOUR, DAY, 5 * DAY, _WEEK, 30 * DAY)
_UNITS = ((MINUTE, "minutes"), (HOUR, "hours"), (DAY, "days"), (_WEEK, "weeks"), (YEAR, "years"))


class PassingTime(Dialog):
    template = "table/dialogs/time.html"
    pass_time = command(PassTime)
    steps = tuple((seconds, arguments(PassTime, seconds=seconds)) for seconds in _STEPS)
    units = _UNITS
    usual_unit = DAY

    clock: int
    is_fight: bool


def passing_time(request: Request[AnyPerception]) -> PassingTime:
    request.require_gm()
    return PassingTime(request.perception.clock, request.perception.is_fight)
