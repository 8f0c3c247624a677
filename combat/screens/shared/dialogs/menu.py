"""The menu, which leads to the other dialogs."""

from combat.rules.commands.campaign import CloseSession, OpenSession
from combat.rules.commands.fights import EndFight
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.viewer import Viewer
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.growth import heroes_to_award
from combat.screens.shared.extra_dialogs import offers
from combat.screens.shared.rules_page import rules_address


class Menu(Dialog, kw_only=True):
    template = "table/dialogs/menu.html"
    end_fight = command(EndFight)

    name: str
    rules: str  # the address of their page
    has_house_rules: bool
    you: Viewer
    campaign: str
    is_builder: bool
    in_session: bool
    is_fight: bool
    offers_autopilot: bool
    offers_forecast: bool
    offers_award: bool

    @property
    def change_session(self) -> Payload:
        return command(CloseSession if self.in_session else OpenSession)


def menu(request: Request[AnyPerception]) -> Menu:
    table, seen = request.table, request.perception
    return Menu(
        name=table.name,
        rules=rules_address(seen.game),
        has_house_rules=bool(seen.game.house_rules),
        you=table.you,
        campaign=table.id,
        is_builder=seen.is_backstage,
        in_session=seen.session is not None,
        is_fight=seen.is_fight,
        offers_autopilot=offers(seen.game, "autopilot"),
        offers_award=bool(heroes_to_award(seen)),
        offers_forecast=offers(seen.game, "forecast"),
    )
