"""The GM's list of scenes, and what can be done to one of them."""

from collections.abc import Iterable, Sequence
from typing import Any

from combat.rules.engine.perception import AnyPerception
from combat.rules.scenes.catalogue import CopyScene, DeleteScene
from combat.rules.scenes.mat import MOST_SCENES
from combat.rules.scenes.ready_made import PICTURE_PREFIX, ready_made_scenes
from combat.rules.scenes.settings import SetScene
from combat.rules.scenes.travel import PutSceneAway, ShowScene
from combat.rules.value import Value
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.builder import BuilderUndo
from combat.screens.shared.showing import left_behind
from combat.screens.templating import table_url

FEW_SCENES = 9  # more than these get a filter
_MOST_NAMED = 6


class SceneCard(Value, kw_only=True):
    id: str
    name: str
    picture: str
    has_floor: bool
    cast: int = 0
    is_shown: bool = False

    @property
    def thumbnail(self) -> str:
        is_drawing = self.picture.startswith(PICTURE_PREFIX)
        return self.picture and table_url("picture" if is_drawing else "thumbnail", self.picture)

    @property
    def show(self) -> Payload:
        return command(ShowScene, scene=self.id)


class SceneList(Dialog, kw_only=True):
    template = "table/scene_list/list.html"
    is_live = True
    put_away = command(PutSceneAway)
    few = FEW_SCENES

    campaign: str
    cards: Sequence[SceneCard]
    building: str | None
    leaves_fighters: bool
    undo: BuilderUndo | None  # since the header's is behind the dialog


class NewScene(Dialog, kw_only=True):
    template = "table/scene_list/new.html"
    most = MOST_SCENES

    ready_made: tuple[SceneCard, ...]
    others: int
    largest_picture: int  # in MB
    largest_map_file: int
    square: float
    units: str


class SceneActions(Dialog, kw_only=True):
    template = "table/scene_list/actions.html"
    is_live = True

    campaign: str
    card: SceneCard
    waiting: tuple[str, ...]  # in words, like the next
    deleted_with_it: tuple[str, ...]
    launch: Payload | None
    is_fight: bool
    may_forecast: bool

    @property
    def rename(self) -> Payload:
        return command(SetScene, scene=self.card.id)

    @property
    def copy(self) -> Payload:
        return command(CopyScene, scene=self.card.id)

    @property
    def delete(self) -> Payload:
        return command(DeleteScene, scene=self.card.id)


class LeavingFighters(Dialog, kw_only=True):
    template = "table/scene_list/leaving.html"
    is_live = True

    card: SceneCard | None  # none, to put the scene away
    left_behind: tuple[str, ...]

    @property
    def go_on(self) -> Payload:
        return self.card.show if self.card else command(PutSceneAway)


def in_brief(names: Iterable[str]) -> tuple[str, ...]:
    every = tuple(names)
    if len(every) <= _MOST_NAMED + 1:
        return every
    return (*every[:_MOST_NAMED], f"{len(every) - _MOST_NAMED} more")


def scene_list(
    request: Request[Any], cards: Sequence[SceneCard], building: str | None
) -> SceneList:
    latest = request.table.undoable
    return SceneList(
        campaign=request.table.id,
        cards=sorted(cards, key=lambda card: not card.is_shown) if cards[FEW_SCENES:] else cards,
        building=building,
        leaves_fighters=bool(left_behind(request.perception)),
        undo=BuilderUndo("list-undo", latest) if latest and latest.is_private else None,
    )


def new_scene(
    seen: AnyPerception, others: int, largest_picture: int, largest_map_file: int
) -> NewScene:
    ready_made = tuple(
        SceneCard(id="", name=scene.name, picture=scene.picture, has_floor=True)
        for scene in ready_made_scenes(seen.game)
    )
    return NewScene(
        ready_made=ready_made,
        others=others,
        largest_picture=largest_picture,
        largest_map_file=largest_map_file,
        square=seen.game.scale.square,
        units=seen.game.scale.units,
    )
