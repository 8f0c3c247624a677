"""What the page has in place of play while the GM builds a scene that is not shown."""

from combat.rules.commands.undo import Undo
from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment, Partial, Screen, region, screen_of
from combat.screens.game_screens import Menus
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.start import launch_command
from combat.screens.shared.extra_dialogs import offers
from combat.screens.shared.showing import Showing, showing
from combat.table.seen_table import AnySeenTable, Undoable

_FOR_PLAY = ("now", "asks", "between", "welcome", "pinned", "trial", "host", "autopilot")


class Building(Partial, kw_only=True):
    template = "table/builder/building.html"
    campaign: str
    scene: str
    name: str
    showing: Showing
    launch: Payload | None  # if anyone here would fight
    may_forecast: bool
    is_fight: bool  # at the table


class TableCalls(Partial):
    template = "table/builder/table_calls.html"
    campaign: str


class BuilderUndo(Fragment):
    """Undo is one line for the campaign, so the latest step may be one that was played."""

    template = "table/builder/undo.html"
    latest: Undoable | None

    @property
    def undo(self) -> Payload:
        return command(Undo, event=self.latest and self.latest.version)


def builder_screen(
    table: AnySeenTable, at_the_table: AnyPerception, menus: Menus, is_called: bool
) -> Screen:
    seen: AnyPerception = table.perception
    scene, name = (seen.scene.id, seen.scene.name) if seen.scene else ("", "")
    has_fighters = any(one.side != "bystanders" for one in seen.combatants.values())
    building = Building(
        campaign=table.id,
        scene=scene,
        name=name,
        showing=showing(at_the_table, scene),
        launch=launch_command(menus, scene) if has_fighters else None,
        may_forecast=has_fighters and offers(seen.game, "forecast"),
        is_fight=at_the_table.is_fight,
    )
    return screen_of(
        (
            *map(region, _FOR_PLAY),
            region("preparing", TableCalls(table.id) if is_called else None, building),
            BuilderUndo("undo", table.undoable),
        )
    )
