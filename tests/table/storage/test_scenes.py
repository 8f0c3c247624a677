"""Scenes that are not shown survive a restart, a file and undo, and are read only when named."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.table.storage import store
from tests.support.party import Tab, story, without_version

HATCH = {"from": [8, 0], "to": [8, 20], "kind": "secret", "state": "locked"}
STEPS = [
    ("add_scene", {"id": "kitchen", "name": "Kitchen"}),
    ("add_scene", {"id": "attic", "name": "Attic", "width": 20, "height": 20}),
    (
        "add",
        {"scene": "attic", "at": [9, 9], "sheet": {"id": "bat", "name": "Bat", "side": "foes"}},
    ),
    ("add_label", {"scene": "attic", "text": "Loose board", "at": [2, 2]}),
    ("add_obstacle", {"scene": "attic", "x": 2, "y": 2, "width": 1, "height": 1}),
    ("add_walls", {"scene": "attic", "walls": [HATCH]}),
    ("set_scene", {"scene": "attic", "fog": "sight", "sight": 6}),
    ("reveal", {"scene": "attic", "area": [[1, 1], [19, 1], [19, 3]]}),
    ("show_scene", {"scene": "kitchen"}),
    ("wound", {"who": "bat", "level": "scratch"}),
    ("copy_scene", {"scene": "attic", "id": "loft"}),
    ("show_scene", {"scene": "attic"}),
    ("send", {"cast": ["bat"], "to": "loft"}),
    ("delete_scene", {"scene": "kitchen"}),
    ("put_scene_away", {}),
]


def saved(gm):
    """Everything but the log, as a restarted server reads it."""
    store._cache.clear()
    file = gm.export()
    scenes = {one["scene"]["id"]: one for one in file["scenes"]}
    return file["setting"], file["combatants"], scenes, without_version(gm.view())["order"]


@pytest.mark.parametrize("is_imported", [False, True])
def test_every_step_can_be_undone_after_a_restart_or_an_import(either, is_imported):
    gm, history = either.gm, []
    for do, arguments in STEPS:
        history.append(saved(gm))
        gm.do(do, **arguments)
    if is_imported:
        last, gm = saved(gm), gm.api.import_campaign(gm.export())
        assert saved(gm) == last
    for before in reversed(history):
        gm.do("undo")
        assert saved(gm) == before


def test_undo_says_that_it_takes_back_the_showing_of_a_scene(party):
    party.gm.do("show_scene", scene=party.prepare("The house").scene)
    assert "Undo: Showing The house<" in Tab.of(party.gm).read()


def test_building_in_private_and_undoing_it_reach_no_log_but_undo_names_it(party):
    logs = story(party.gm), story(party.ann)
    for do, arguments in STEPS[:3]:
        party.gm.do(do, **arguments)
    table = store.current(party.gm.campaign)
    assert table.undoable.undo_label(table.game, table.seats[party.gm.id]) == "Bat arrives"
    party.gm.do("undo")
    assert (story(party.gm), story(party.ann)) == logs


def test_a_command_reads_no_more_among_many_scenes(party):
    def work():
        store._cache.clear()
        with CaptureQueriesContext(connection) as queries:
            party.gm.do("show_scene", scene="s1")
            party.gm.do("add_obstacle", x=1, y=1, width=1, height=1)
            party.gm.do("add_label", scene="s2", text="Well", at=[1, 1])
            party.gm.do("show_scene", scene="s2")
        return len(queries)

    for name in ("Hall", "Yard"):
        party.gm.do("add_scene", name=name)
    work()
    work()
    few = work()
    for _ in range(20):
        party.gm.do("copy_scene", scene="s1")
    assert work() == few


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (
            lambda one: one["scene"].update(id="kitchen"),
            "scenes[0].scene.id: “kitchen” is repeated",
        ),
        (lambda one: one["scene"].update(width=0), "scenes[0].scene.width"),
        (lambda one: one["scene"].update(picture="lost"), "no picture has the id “lost”"),
        (lambda one: one["combatants"][0].update(wounds=[{"level": "ouch"}]), "not a wound level"),
    ],
)
def test_a_file_with_a_spoilt_scene_is_refused_with_its_place(party, spoil, cause):
    for do, arguments in STEPS[:9]:
        party.gm.do(do, **arguments)
    file = party.gm.export()
    spoil(file["scenes"][0])
    answer = party.gm.api.http.post("/api/v1/campaigns/import", json=file)
    assert cause in answer.json()["error"]
