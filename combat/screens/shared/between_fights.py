"""What to do when there is no fight."""

from typing import Literal

from combat.rules.commands.campaign import CloseSession, OpenSession
from combat.rules.commands.combatants import ClearFallen
from combat.rules.commands.fights import Start
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.screens.fragment import Partial
from combat.screens.game_screens import Menus
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.growth import heroes_to_award, purse_of
from combat.screens.shared.extra_dialogs import offers
from combat.screens.shared.powers_in_play.panel import PowerButton, power_button
from combat.table.seen_table import AnySeenTable


class NoFight(Partial):
    template = "table/no_fight.html"
    gm_title: str
    scene: str
    who: str
    to_spend: str  # the points, if they would buy a level
    powers: PowerButton | None


class BetweenFights(Partial):
    """For the GM. The heroes and foes that it counts are those who are standing."""

    template = "table/between_fights.html"
    clear_fallen = command(ClearFallen)
    clear_foes = command(ClearFallen, standing=True)

    menus: Menus
    start: Payload
    scene: str
    players: int
    heroes: int
    foes: int
    fallen_foes: int
    is_ambush: bool  # the players know of none of the foes
    in_session: bool
    has_recap: bool  # of a session that has closed, while no other is open
    may_forecast: bool
    has_house_rules: bool
    offers_award: bool
    powers: PowerButton | None

    @property
    def advice(self) -> Literal["invite", "clear", "explore", "start", "scene"]:
        """What the main button does. It starts a fight only with known foes in a shown scene."""
        if not self.heroes and not self.players:
            return "invite"
        if self.fallen_foes:
            return "clear"
        if not (self.scene and self.heroes and self.foes):
            return "scene"
        return "explore" if self.is_ambush else "start"

    @property
    def change_session(self) -> Payload:
        return command(CloseSession if self.in_session else OpenSession)


def start_command(seen: AnyPerception, menus: Menus, **more: object) -> Payload:
    return command(seen.game.command_named[Start.do], **dict(menus.start_arguments), **more)


def _to_spend(seen: AnyPerception, one: AnySeen) -> str:
    purse = purse_of(seen, one)
    if purse and purse.free and not all(s.why_not for s in (purse.first_step(), *purse.steps())):
        return purse.prices.in_words(purse.free)
    return ""


def between_fights(table: AnySeenTable, menus: Menus) -> Partial | None:
    seen: AnyPerception = table.perception
    if seen.is_fight or seen.is_backstage:
        return None
    scene = seen.scene.name if seen.scene else ""
    if not table.you.is_gm:
        one = next((one for one in seen.controlled if not one.is_dead), None)
        return one and NoFight(
            seen.game.wording.gm, scene, one.id, _to_spend(seen, one), power_button(seen)
        )
    everyone = seen.combatants.values()
    heroes = sum(one.is_hero and one.is_up for one in everyone)
    foes = [one for one in everyone if one.side == "foes" and one.is_up]
    return BetweenFights(
        menus=menus,
        start=start_command(seen, menus),
        scene=scene,
        players=len(table.players),
        heroes=heroes,
        foes=len(foes),
        is_ambush=all(one.is_unseen for one in foes),
        fallen_foes=sum(one.side == "foes" and not one.is_up for one in everyone),
        in_session=seen.session is not None,
        has_recap=seen.session is None and seen.sessions_closed > 0,
        powers=power_button(seen),
        offers_award=bool(heroes_to_award(seen)),
        has_house_rules=bool(seen.game.house_rules),
        may_forecast=bool(heroes and foes and offers(seen.game, "forecast")),
    )
