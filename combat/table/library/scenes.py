"""Looking through a campaign's scenes: the GM's list of them, and those who wait in them."""

from dataclasses import dataclass

from django.db.models import Count

from combat import models
from combat.rules.engine.reversals import PRESENT
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Viewer
from combat.table.storage.snapshot import Table


@dataclass(frozen=True, kw_only=True)
class ListedScene:
    id: str
    name: str
    picture: str
    has_floor: bool
    width: float
    height: float
    cast: int  # who wait there; of the scene that is shown, who would stay if it were left
    is_shown: bool


def list_scenes(table: Table) -> list[ListedScene]:
    """Oldest first, in two queries that load no scene."""
    waiting = models.Combatant.objects.filter(campaign=table.id).exclude(scene=PRESENT)
    casts = dict(waiting.values_list("scene").annotate(Count("id")))
    if shown := table.state.scene_id:
        casts[shown] = sum(not one.is_travelling for one in table.state.combatants.values())
    return [
        ListedScene(
            id=row.slug,
            name=row.name,
            picture=row.picture,
            has_floor=row.has_floor,
            width=row.width,
            height=row.height,
            cast=casts.get(row.slug, 0),
            is_shown=row.slug == shown,
        )
        for row in models.Scene.objects.filter(campaign=table.id).defer("data").order_by("id")
    ]


def find_anywhere(table: Table, seat: Viewer, who: str) -> Combatant:
    """One who is at the table, or who waits in another scene and is the seat's to play."""
    present, offstage = table.state.combatants, table.state.offstage
    if who not in present and who.isprintable():
        scene = offstage.whereabouts([who]).get(who)
        stage = None if scene is None else offstage.get(scene)
        if stage and who in stage.cast and seat.controls(stage.cast[who]):
            return stage.cast[who]
    one: Combatant = seat.find(present, who)
    return one
