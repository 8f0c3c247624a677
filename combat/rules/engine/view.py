"""A perception as JSON, for the API and for scenario files. What a seat may not see is absent."""

from typing import Any, Generic

from combat.rules.engine.documents import dump
from combat.rules.engine.perception import AnyPerception, PerceptionType
from combat.rules.engine.scene import Obstacle
from combat.rules.engine.seen import SeenType
from combat.rules.engine.seen_scene import SeenScene
from combat.rules.scenes.geometry.known_walls import KnownWall

Json = dict[str, Any]


class View(Generic[PerceptionType, SeenType]):
    """A game's subclass adds its own fields to each of the two methods."""

    def __init__(self, perception: PerceptionType) -> None:
        self.perception = perception

    def table(self) -> Json:
        seen = self.perception
        word = seen.game.ruleset.ladder.word
        fields: Json = {
            "rules": seen.game.key,
            "options": dict(vars(seen.options)),
            "clock": seen.clock,
            "session": seen.session,
            "phase": seen.phase,
            "round": seen.round,
            "order": list(seen.order),
            "current": seen.current and seen.current.id,
            "declared": None,
            "combatants": {who: self.combatant(one) for who, one in seen.combatants.items()},
            "mat": seen.mat and _mat(seen.mat),
            "scene": seen.scene and _scene(seen.scene),
            "asks": [
                {"who": ask.who, "trait": ask.trait, "difficulty": word(ask.difficulty)}
                for ask in seen.asks
            ],
        }
        if tracks := seen.tracks:
            fields["tracks"] = [dump(track) for track in tracks]
        if chase := seen.chase:
            fields["chase"] = dump(chase) | {"outcome": chase.outcome or None}
        return fields

    def combatant(self, one: SeenType) -> Json:
        seen = self.perception
        fields: Json = {
            "id": one.id,
            "name": one.name,
            "side": one.side,
            "group": one.group,
            "status": one.status,
            "worst_wound": one.worst_wound,
            "conditions": [dump(condition) for condition in one.all_conditions],
            "at": one.at and list(one.at),
            "fighting": one.id in seen.fighting,
            "sits_out": seen.is_fight and one.id not in seen.fighting,
            "surprised": one.id in seen.surprised,
            "gave_up": one.gave_up or None,
        }
        if not (one.is_in_sight or one.is_unseen):
            fields["last_seen"] = one.last_seen and list(one.last_seen)
        if one.sheet:
            fields["seat"] = one.seat
            fields["sheet"] = one.sheet.shown
            fields["wounds"] = seen.game.ruleset.track.counts(one.wounds or ())
            fields["boxes"] = one.sheet.wound_boxes
            fields["fights_on"] = one.fights_on
        if one.is_controlled:
            fields["private_notes"] = one.private_notes
            fields["powers"] = {name: {"uses": left} for name, left in (one.uses or {}).items()}
            fields["hidden"] = one.hidden
            fields["mysterious"] = one.mysterious
        if one.resisting:
            trait, needed = one.resisting[1]
            word = seen.game.ruleset.ladder.word(needed)
            fields["resisting"] = {"trait": trait, "difficulty": word}
        return fields


def _mat(floor: SeenScene) -> Json:
    size = {"width": floor.width, "height": floor.height}
    return {**size, "picture": floor.picture, "obstacles": [*map(_obstacle, floor.obstacles)]}


def _obstacle(obstacle: Obstacle) -> Json:
    """Scenery that is known whole has neither a `kind` nor `parts`."""
    usual: list[tuple[str, object]] = [("kind", "scenery"), ("parts", [])]
    return dict(field for field in dump(obstacle).items() if field not in usual)


def _scene(scene: SeenScene) -> Json:
    size = {"width": scene.width, "height": scene.height}
    tiles = [
        {"url": one.url, "x": one.x, "y": one.y, "width": one.width, "height": one.height}
        for one in scene.tiles
    ]
    fields = {"id": scene.id, "name": scene.name, **size, "has_floor": scene.has_floor}
    return fields | {"fog": scene.fog, "walls": [*map(_wall, scene.walls.every)], "tiles": tiles}


def _wall(wall: KnownWall) -> Json:
    fields: Json = {"id": wall.id, "from": [*wall.start], "to": [*wall.end], "kind": wall.kind}
    return fields | {"state": wall.state} if wall.state else fields


def view_of(perception: AnyPerception) -> Json:
    return perception.game.view(perception).table()
