"""Making, copying and deleting a campaign's scenes. None of it is told at the table."""

from dataclasses import replace
from typing import Literal

from combat.rules.engine.backstage import stage_of
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Name, OptionalName
from combat.rules.engine.ids import new_ids
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Scene
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.looking import unmarked
from combat.rules.scenes.mat import Side, new_scene_id, roll_up
from combat.rules.scenes.ready_made import ready_made_scene
from combat.rules.scenes.travel import arrive
from combat.rules.scenes.walls import unexplored


class SceneListed(Event, kind="scene_listed"):
    change: Literal["added", "copied", "deleted"]
    name: str

    def line(self, ladder: Ladder) -> Line:
        verb = {"added": "adds", "copied": "copies", "deleted": "deletes"}[self.change]
        return self.saying(f"{verb} the scene {self.name}")


def _stage(play: AnyPlay, scene: str) -> Stage:
    if play.scene and scene == play.scene.id:
        return Stage(play.scene, play.combatants)
    return stage_of(play, scene)


class AddScene(Command):
    do = "add_scene"
    plays = "on_scenes"

    id: Id | None = None
    name: OptionalName = ""
    ready_made: OptionalName = ""  # one of the game's own scenes, to start from
    width: Side | None = None
    height: Side | None = None
    picture: Id | Literal[""] = ""
    has_floor: bool = True

    def run(self, play: AnyPlay) -> None:
        if not (self.name or self.ready_made):
            raise Malformed("Name is needed.", "name")
        width, height = play.game.scale.mat_size
        start = Scene(width=width, height=height)
        if self.ready_made:
            if self.width or self.height:
                raise Refusal("A ready-made scene has its own size. Rescale it once it is added.")
            start = ready_made_scene(play.game, self.ready_made)
        scene = replace(
            start,
            id=new_scene_id(play, self.id),
            name=self.name or start.name,
            width=self.width or start.width,
            height=self.height or start.height,
            picture=self.picture or start.picture,
            has_floor=self.has_floor,
        )
        play.offstage = play.offstage.amended({scene.id: Stage(scene, {})})
        play.note(SceneListed(who=play.sender.name, change="added", name=scene.name))


class CopyScene(Command):
    """With its cast as they are now, but not those who travel or players' characters."""

    do = "copy_scene"
    plays = "on_scenes"

    scene: Id
    id: Id | None = None
    name: Name | None = None

    def run(self, play: AnyPlay) -> None:
        source = _stage(play, self.scene)
        name = self.name or f"{source.scene.name[:53]} (copy)"
        scene = replace(source.scene, id=new_scene_id(play, self.id), name=name, stood={})
        if source.scene.stood or self.scene == play.scene_id:  # the heroes have been there
            scene = unexplored(scene)
        own = [unmarked(o) for o in source.cast.values() if not (o.is_travelling or o.seat)]
        ids = new_ids(play, ((one.name, is_unseen(one)) for one in own), scene=scene.id)
        cast, stood = {}, {}
        for who, one in zip(ids, own, strict=True):
            cast[who] = replace(one, id=who, sheet=one.sheet.model_copy(update={"id": None}))
            if not scene.has_floor and one.id in source.scene.stood:
                stood[who] = source.scene.stood[one.id]
        play.offstage = play.offstage.amended({scene.id: Stage(replace(scene, stood=stood), cast)})
        play.note(SceneListed(who=play.sender.name, change="copied", name=source.scene.name))


class DeleteScene(Command):
    """Its cast go with it, but for heroes. If it is shown, everyone stays at the table."""

    do = "delete_scene"
    plays = "on_scenes"

    scene: Id

    def run(self, play: AnyPlay) -> None:
        stage = _stage(play, self.scene)
        play.note(SceneListed(who=play.sender.name, change="deleted", name=stage.scene.name))
        if self.scene == play.scene_id:
            roll_up(play)
            return
        play.offstage = play.offstage.amended({self.scene: None})
        kept = (one for one in stage.cast.values() if one.is_hero or one.seat)
        arrive(play, (unmarked(replace(one, at=None)) for one in kept))
