"""Random play in a house with walls, doors and fog. Mix it in ahead of a game's `RandomPlay`."""

import math
from dataclasses import replace

import shapely

from combat.rules.engine.perception import perceive
from combat.rules.engine.scene import Wall
from combat.rules.engine.view import view_of
from combat.rules.engine.viewer import is_unseen
from combat.rules.scenes.geometry.barriers import is_line_clear
from combat.rules.scenes.geometry.known_floor import is_known, known_in
from tests.support.fog import PARTITION, build_house
from tests.support.rehearsal import ANN, WATCHER, everything_shown

WALLS = (
    *PARTITION,
    {"id": "panel", "from": [10, 0], "to": [10, 8], "kind": "secret"},
    {"id": "pane", "from": [10, 8], "to": [10, 12], "kind": "window"},
)


class InTheFog:
    def enter_house(self, send):
        build_house(lambda do, **arguments: send({"do": do, **arguments}), walls=WALLS)
        send({"do": "show_scene", "scene": "house"})
        for who in list(self.state.combatants):
            send({"do": "place", "who": who, "to": self.spot()})
        return self

    def spot(self):
        return [self.random.randint(10, 300) / 10, self.random.randint(10, 190) / 10]

    def weight(self, do):
        often = {"door": 8, "place": 8, "move": 6, "set_scene": 3, "mark": 2, "show_scene": 2}
        seldom = dict.fromkeys(("remove_mat", "put_scene_away", "delete_scene", "lay_mat"), 0.2)
        return (often | seldom).get(do) or super().weight(do)

    def values(self, one):
        x, y = self.spot()
        step = [place + self.random.randint(-4, 4) for place in one.at or (5, 5)]
        return super().values(one) | {
            **{f"{do}.scene": ["house"] for do in ("show_scene", "copy_scene", "launch")},
            "send.to": ["house", "s1"],
            "move.to": [step],
            "place.to": [step, [x, y]],
            "add.at": [[x, y]],
            "offset": [[3, 0], [-3, 1]],
            "door.wall": ["door", "panel"],
            "door.state": ["open", "open", "closed", "locked"],
            "add_walls.walls": [[{"from": [x, y], "to": self.spot()}]],
            "set_scene.fog": ["sight", "sight", "manual", "off"],
            "set_scene.sight": [6, None],
            "area": [[[x, y], [x + 9, y], [x, y - 9]]],
        }

    def check_events(self, before, told):
        super().check_events(before, told)
        heard = repr([event.dump() for item in told if (event := item.seen_by(WATCHER))])
        everyone = [*before.combatants.values(), *self.state.combatants.values()]
        known = " ".join(f"{one.name} {one.group}" for one in everyone if not is_unseen(one))
        for name in {one["sheet"]["name"] for one in self.cast} & {one.name for one in everyone}:
            assert name in known or name not in heard, "the log names one who was never seen"

    def check_views(self):
        super().check_views()
        for one in self.state.combatants.values():
            if one.at and not one.hidden:
                assert (one.sighting == "now") == self.is_in_sight(one), one.id
            assert one.last_seen is None or one.sighting == "earlier"
        elsewhere = {
            who: replace(one, at=tuple(self.spot()))
            for who, one in self.state.combatants.items()
            if one.at and not ANN.sees_place(one)
        }
        setting = replace(self.state.setting, mat=self.with_more_in_the_fog(self.state.scene))
        twin = replace(self.state, setting=setting, combatants=self.state.combatants | elsewhere)
        assert self.shown_to_ann(twin) == self.shown_to_ann(self.state), "the fog shows"

    def with_more_in_the_fog(self, floor):
        """Walls of any kind, well clear of the floor that is known."""
        if floor is None or floor.fog == "off":
            return floor
        known = known_in(floor, (0, 0, 50, 50), self.game.scale.close)
        lines = [((x, y), (x + 1, y + 4)) for x, y in (self.spot() for _ in range(8))]
        kinds = ("wall", "low", "window", "door")
        more = [
            Wall(id=f"more{number}", start=start, end=end, kind=self.random.choice(kinds))
            for number, (start, end) in enumerate(lines)
            if not known.intersects(shapely.LineString([start, end]))
        ]
        return replace(floor, walls=(*floor.walls, *more))

    def shown_to_ann(self, state):
        view = view_of(perceive(self.game, state, ANN))
        return everything_shown(self.game, state, ANN, view).split(", ")

    def is_in_sight(self, one):
        """Worked out afresh, whatever the last command changed."""
        floor = self.state.floor
        if one.is_hero or floor.fog == "off":
            return True
        if floor.fog == "manual":
            return is_known(floor, one.at)
        return any(
            math.dist(hero.at, one.at) <= (floor.sight or math.inf)
            and is_line_clear(floor, hero.at, one.at)
            for hero in self.state.combatants.values()
            if hero.is_hero and hero.at and hero.status != "dead"
        )
