"""Starting a fight, with some sitting out or surprised."""

from combat.rules.commands.launch import Launch
from combat.rules.engine.perception import AnyPerception
from combat.screens.dialog import Dialog, Request
from combat.screens.game_screens import Menus
from combat.screens.payload import Payload, command
from combat.screens.shared.between_fights import start_command
from combat.screens.shared.choices import Option, combatant_options


class StartFight(Dialog, kw_only=True):
    template = "table/dialogs/start.html"

    label: str
    start: Payload
    is_launch: bool  # of a scene
    combatants: tuple[Option, ...]
    ticked: tuple[str, ...]


def launch_command(menus: Menus, scene: str, **more: object) -> Payload:
    return command(Launch, scene=scene, start=dict(menus.start_arguments, **more))


def start_fight(request: Request[AnyPerception], menus: Menus) -> StartFight:
    """A scene brings its own foes, so a launch is a choice among those who travel to it."""
    request.require_gm()
    seen, scene = request.perception, request.query.get("scene")
    is_launch = scene is not None
    stay = {
        one.id
        for one in seen.combatants.values()
        if is_launch and seen.scene and not (one.is_hero or one.travels)
    }
    fighters = (
        one for one in seen.combatants.values() if one.side != "bystanders" and not one.gave_up
    )
    return StartFight(
        label=menus.start,
        start=start_command(seen, menus, combatants=[])
        if scene is None
        else launch_command(menus, scene, combatants=[]),
        is_launch=is_launch,
        combatants=tuple(option for option in combatant_options(seen) if option[0] not in stay),
        ticked=tuple(one.id for one in fighters if one.is_hero or one.travels or not is_launch),
    )
