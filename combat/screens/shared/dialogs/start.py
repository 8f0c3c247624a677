"""Starting a fight, with some sitting out or surprised."""

from dataclasses import dataclass

from combat.rules.commands.launch import Launch
from combat.rules.engine.perception import AnyPerception
from combat.screens.dialog import Dialog, Request
from combat.screens.game_screens import Menus
from combat.screens.payload import Payload, command
from combat.screens.shared.between_fights import start_command
from combat.screens.shared.choices import Option, combatant_options


@dataclass(frozen=True, kw_only=True)
class StartFight(Dialog):
    template = "table/dialogs/start.html"

    label: str
    start: Payload
    is_launch: bool  # of a prepared encounter
    combatants: tuple[Option, ...]
    ticked: tuple[str, ...]


def launch_command(menus: Menus, encounter: str, **more: object) -> Payload:
    return command(Launch, scene=encounter, start=dict(menus.start_arguments, **more))


def start_fight(request: Request[AnyPerception], menus: Menus) -> StartFight:
    """An encounter brings its own foes, so only the heroes are ticked for it."""
    request.require_gm()
    seen, encounter = request.perception, request.query.get("encounter")
    is_launch = encounter is not None
    return StartFight(
        label=menus.start,
        start=start_command(seen, menus, combatants=[])
        if encounter is None
        else launch_command(menus, encounter, combatants=[]),
        is_launch=is_launch,
        combatants=combatant_options(seen),
        ticked=tuple(one.id for one in seen.combatants.values() if one.is_hero or not is_launch),
    )
