"""The GM's dialogs about scenes. They reach across scenes, so they read the real table."""

from django.http import HttpRequest

from combat.exchange.universal_vtt import reading
from combat.rules.engine.backstage import NO_SUCH_SCENE, stage_of
from combat.rules.refusal import Malformed, Refusal
from combat.screens.dialog import Dialog
from combat.screens.games import SCREENS
from combat.screens.shared.choices import combatant_options
from combat.screens.shared.dialogs import scenes
from combat.screens.shared.dialogs.scenes import SceneCard, in_brief
from combat.screens.shared.dialogs.sending import BringDialog, SendDialog
from combat.screens.shared.dialogs.start import launch_command
from combat.screens.shared.extra_dialogs import offers
from combat.screens.shared.showing import left_behind
from combat.table.library.picture_decoding import MOST_MEGABYTES
from combat.table.library.scenes import list_scenes
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.dialogs.view import DialogViews, screen_request


def _cards(table: Table, seat: Seat) -> list[SceneCard]:
    require_gm(table, seat)
    return [
        SceneCard(
            id=scene.id,
            name=scene.name,
            picture=scene.picture,
            has_floor=scene.has_floor,
            cast=scene.cast,
            is_shown=scene.is_shown,
        )
        for scene in list_scenes(table.real)
    ]


def _find(cards: list[SceneCard], scene: str | None) -> SceneCard:
    for card in cards:
        if card.id == scene:
            return card
    raise Refusal(NO_SUCH_SCENE)


def _new(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    return scenes.new_scene(
        table.perception(seat), len(_cards(table, seat)), MOST_MEGABYTES, reading.MOST_MEGABYTES
    )


def _list(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    if cards := _cards(table, seat):
        return scenes.scene_list(screen_request(request, table.real, seat), cards, table.building)
    return _new(request, table, seat)


def _actions(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    card, state = _find(_cards(table, seat), request.GET.get("scene")), table.real.state
    if card.is_shown:
        cast = [one for one in state.combatants.values() if not one.is_travelling]
    else:
        cast = list(stage_of(state, card.id).cast.values())
    lost = [] if card.is_shown else [one for one in cast if not (one.is_hero or one.seat)]
    has_fighters = any(one.sheet.side != "bystanders" for one in cast)
    may_launch = has_fighters and not (card.is_shown and state.fight)
    return scenes.SceneActions(
        campaign=table.id,
        card=card,
        waiting=in_brief(one.name for one in cast),
        deleted_with_it=in_brief(one.name for one in lost),
        launch=launch_command(SCREENS[table.game.key].menus, card.id) if may_launch else None,
        is_fight=state.fight is not None,
        may_forecast=has_fighters and offers(table.game, "forecast"),
    )


def _leaving(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    cards, scene = _cards(table, seat), request.GET.get("scene")
    return scenes.LeavingFighters(
        card=_find(cards, scene) if scene else None,
        left_behind=in_brief(left_behind(table.real.perception(seat))),
    )


def _send(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    cards = [card for card in _cards(table, seat) if card.id != table.state.scene_id]
    if not (named := dict.fromkeys(request.GET.getlist("who"))):
        raise Malformed("That dialog is about a combatant, and none was named.")
    return SendDialog(
        cast=[table.perception(seat).find(who) for who in named],
        cards=cards,
        offers_table=bool(table.building) and table.real.state.scene is None,
    )


def _bring(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    """From the table, unless the query names a `scene`."""
    cards = _cards(table, seat)
    if not table.building:
        raise Refusal("That is for a scene that you are building. From there, use Send to.")
    others = [card for card in cards if card.id != table.building and not card.is_shown]
    card = _find(others, request.GET["scene"]) if "scene" in request.GET else None
    source = (table.real.builder(card.id) if card else None) or table.real
    return BringDialog(
        here=table.building,
        source=card.name if card else "the table",
        combatants=combatant_options(source.perception(seat)),
        cards=[other for other in others if other.cast and other is not card],
        offers_table=card is not None,
    )


DIALOGS: DialogViews = {
    "scenes": _list,
    "new_scene": _new,
    "scene": _actions,
    "show_scene": _leaving,
    "send": _send,
    "bring": _bring,
}
