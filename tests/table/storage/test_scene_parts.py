"""A command writes only the parts of a scene that it changed, and the scene is read back whole."""

import re

from django.db import connection

from combat import models
from combat.table.storage import scene_parts, store

WALLS = [{"from": [n / 20, 20], "to": [n / 20, 21]} for n in range(450)]
DOOR = {"id": "front", "from": [1, 1], "to": [2, 1], "kind": "door"}


def square(x, y):
    return [[x, y], [x + 2, y], [x + 2, y + 2], [x, y + 2]]


def written(gm, do, **arguments):
    """The names of the parts that it saves or deletes, and "row" for the scene's own."""
    names = []

    def note(execute, sql, values, many, context):
        if re.match(r"(INSERT INTO|DELETE FROM) combat_scene", sql):
            names.extend([row[2] for row in values] if many else ["row"])
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        gm.do(do, **arguments)
    scene = store.cached(gm.campaign).state.scene
    store._cache.clear()
    assert store.current(gm.campaign).state.scene == scene
    return names


def test_a_command_writes_only_what_it_changed(party):
    gm = party.gm
    gm.do("lay_mat")
    gm.do("set_scene", fog="manual")
    assert written(gm, "add_walls", walls=WALLS) == ["walls 0", "walls 1", "walls 2"]
    assert written(gm, "add_walls", walls=[DOOR]) == ["walls 2"]
    assert written(gm, "change_walls", walls=["front"], state="locked") == ["doors 0"]
    assert written(gm, "add_label", text="Trap", at=[2, 2]) == ["row"]
    assert written(gm, "reveal", area=square(20, 2)) == ["patch 1,0,16", "known"]
    assert written(gm, "reveal", area=square(2, 2)) == ["patch 0,0,16", "known"]
    assert written(gm, "reveal", area=square(6, 2)) == ["patch 0,0,16"]
    assert written(gm, "undo") == ["patch 0,0,16"]
    assert written(gm, "conceal", area=square(20, 2)) == ["known", "patch 1,0,16"]
    assert written(gm, "remove_walls", walls=["front"]) == ["walls 2", "doors 0"]
    while gm.view()["scene"]:
        gm.do("undo")
    assert not models.ScenePart.objects.exists()


def test_a_table_that_is_read_again_keeps_its_walls_and_parses_none(party):
    party.gm.do("lay_mat")
    party.gm.do("add_walls", walls=WALLS)
    walls = store.remember(store.read(party.gm.campaign)).state.scene.walls
    parsed = scene_parts._run.cache_info().misses
    assert store.read(party.gm.campaign).state.scene.walls is walls
    assert scene_parts._run.cache_info().misses == parsed
