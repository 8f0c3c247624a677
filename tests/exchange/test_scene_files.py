"""Scenes in a campaign file: they come back whole, and spoilt ones are refused with their place."""

import json
import random

import pytest

from combat import models
from combat.exchange.campaign import deleting, exporting, states
from combat.exchange.campaign.checking import read_campaign
from combat.exchange.places import walk
from combat.rules.engine import reversals
from combat.rules.engine.perception import perceive
from combat.rules.refusal import Refusal
from combat.table.library.scenes import list_scenes
from combat.table.seats import seating
from combat.table.storage import store
from tests.exchange.test_campaign_file import both_games, kept_picture, play_of, put
from tests.exchange.test_large_files import lengthened, read


def tour(gm):
    """Every kind of undo record that scenes have. Returns the player, whose Doc is left behind."""
    ann = gm.join("Ann")
    gm.add("Doc", seat=ann.seat)
    gm.add("Kid")
    for scene, foe in (("house", "Cat"), ("attic", "Bat"), ("yard", "Dog")):
        gm.do("add_scene", id=scene, name=scene.title(), picture=kept_picture(gm))
        gm.add(foe, "foes", scene=scene)
    gm.do("add_obstacle", scene="yard", x=1, y=1, width=2, height=2)
    gm.do("add_label", scene="yard", text="Trap", at=[2, 2])
    gm.do("remove_label", scene="yard", label=1)
    gm.do("show_scene", scene="house")
    gm.do("copy_scene", scene="yard", id="copy")
    gm.do("delete_scene", scene="copy")
    gm.do("launch", scene="attic")
    gm.do("send", cast=["doc"], to="yard")
    gm.do("edit", who="doc", sheet={"name": "Doc Holly"})
    return ann


def entry(file, do):
    return next(("log", n, "reversal") for n, one in enumerate(file["log"]) if one["do"] == do)


@both_games
def test_scenes_come_back_in_their_order_and_undo_alike(rules, open_campaign, imported):
    tour(gm := open_campaign(rules))
    file = gm.api("/export").content
    again = imported(file)
    assert again.api("/export").content == file
    listed = list_scenes(store.current(again.id))
    assert [(one.id, one.cast, one.is_shown) for one in listed] == [
        *(("house", 1, False), ("attic", 1, True), ("yard", 2, False))
    ]
    while gm.send({"do": "undo"}).status_code == 200:
        again.do("undo")
        assert play_of(again.view()) == play_of(gm.view())
        assert again.export()["scenes"] == gm.export()["scenes"]
    assert not models.Scene.objects.exists()


def test_a_spoilt_scene_or_undo_is_refused_with_its_place_and_cause(gm):
    tour(gm)
    file = gm.export()
    house, cat = ("scenes", 0, "scene"), ("scenes", 0, "combatants", 0)
    launch, send, label = (entry(file, do) for do in ("launch", "send", "remove_label"))
    row = (*label, "scene_rows", "yard", "labels", "1")
    whole_cat, whole_house = file["scenes"][0]["combatants"][0], file["scenes"][0]["scene"]
    many = [{"scene": whole_house | {"id": f"s{n}"}, "combatants": []} for n in range(200)]
    lost = file["setting"]["absent"][0] | {"scene": "moon"}
    faults = [
        ((*house, "id"), "attic", "At scenes[0].scene.id: “attic” is repeated"),
        ((*house, "width"), 1, "At scenes[0].scene.width"),
        ((*house, "notes"), "x" * 10_001, "At scenes[0].scene.notes"),
        ((*house, "grid", "size"), 0, "At scenes[0].scene.grid.size"),
        ((*house, "notes_picture"), "gone", "At scenes[0].scene.notes_picture: no picture"),
        ((*cat, "id"), "kid", "At scenes[0].combatants[0].id: “kid” is repeated"),
        ((*cat, "seat"), "nobody", "At scenes[0].combatants[0].seat: no seat"),
        (("scenes",), many, "At scenes: a campaign holds at most 200"),
        (("setting", "absent", 0, "scene"), "house", "At setting.absent[0]: no “Doc Holly”"),
        ((*launch, "shown"), "moon", "reversal.shown: there is no scene “moon”"),
        ((*launch, "offstage"), [], "waits in “house”, which `offstage` lacks"),
        ((*launch, "waited_in", "bat"), "moon", "reversal.waited_in: there is no scene “moon”"),
        ((*launch, "waited_in", "cat"), ..., "some would be left waiting in “house”"),
        (send, {"waited_in": {"kid": "yard"}}, "reversal.waited_in: there is no scene “yard”"),
        (send, {"combatants": {"cat": whole_cat}}, "reversal.combatants.cat: it waits in"),
        (send, {"setting": {"mat": whole_house}}, "two scenes with the id “house”"),
        (send, {"shown": None}, "reversal.scenes.attic: it would be neither shown nor put away"),
        (
            (*send, "setting", "absent"),
            [lost],
            "absent[0].scene",
        ),
        ((*row, "index"), "0", "reversal.scene_rows.yard.labels.1.index"),
        ((*row, "row", "id"), 2, "labels.1.row.id: it must be “1”"),
        ((*label, "scenes"), {"yard": None}, "reversal.scene_rows.yard: there is no scene"),
        ((*label, "scenes"), {"yard": {"id": "y"}}, "reversal.scenes.yard.id: it must be"),
        ((*label, "scenes"), {"yard": {"name": "x" * 61}}, "reversal.scenes.yard.name"),
    ]
    for place, value, sentence in faults:
        with pytest.raises(Refusal) as refused:
            read(put(file, place, value))
        assert sentence in refused.value.reason


def explore(gm):
    """Leaves a fogged house shown, with Cat seen and then lost from sight, and Rat never seen."""
    gm.do("add_scene", id="house", name="House", width=40, height=12)
    walls = [
        {"id": "back", "from": [10, 4], "to": [10, 12]},
        {"id": "door", "from": [10, 0], "to": [10, 4], "kind": "door", "state": "open"},
    ]
    gm.do("add_walls", scene="house", walls=walls)
    gm.do("set_scene", scene="house", fog="sight", sight=30)
    gm.do("show_scene", scene="house")
    gm.add("Doc", at=[2, 2])
    gm.add("Cat", "foes", at=[20, 2])
    gm.add("Rat", "foes", at=[11, 11])
    gm.do("conceal", area=[[15, 0], [40, 0], [40, 12]])
    gm.do("change_walls", walls=["door"], state="locked")
    gm.do("remove_walls", walls=["back"])
    gm.do("undo")
    gm.do("change_walls", walls=["back"], kind="secret")


def test_walls_and_fog_come_back_and_undo_alike(gm, imported):
    explore(gm)
    file = gm.export()
    marks = [(one["sighting"], one["last_seen"]) for one in file["combatants"]]
    assert marks == [("now", None), ("earlier", [20, 2]), ("never", None)]
    again = imported(file)
    assert again.export() == file
    while gm.send({"do": "undo"}).status_code == 200:
        again.do("undo")
        assert store.read(again.id).state.scene == store.cached(gm.id).state.scene
        assert play_of(again.view()) == play_of(gm.view())


def test_spoilt_walls_or_fog_are_refused_with_their_place_and_cause(gm):
    explore(gm)
    file, mat = gm.export(), ("setting", "mat")
    wall, patch = file["setting"]["mat"]["walls"][0], (*mat, "known", 0)
    rows = (*entry(file, "change_walls"), "scene_rows", "house")
    bow_tie, astray = "POLYGON ((0 0,2 2,2 0,0 2,0 0))", "POLYGON ((0 0,90 0,0 2,0 0))"
    faults = [
        ((*mat, "walls", 1, "id"), "back", "At setting.mat.walls[1].id: “back” is repeated"),
        ((*mat, "walls", 0, "id"), "", "At setting.mat.walls[0].id"),
        ((*mat, "walls", 0, "end"), ["nan", 1], "At setting.mat.walls[0].end"),
        ((*mat, "walls", 0, "start"), [1e9, 1], "walls[0].start: it is off the floor"),
        ((*mat, "walls", 0, "kind"), "moat", "At setting.mat.walls[0].kind"),
        ((*mat, "walls"), [wall] * 5001, "At setting.mat.walls: the most is 5000"),
        ((*mat, "walls", 1, "kind"), "window", "At setting.mat.doors[0].id: no door among"),
        ((*mat, "doors"), [{"id": "door"}] * 2, "At setting.mat.doors[1].id: “door” is repeated"),
        ((*mat, "sight"), "nan", "At setting.mat.sight"),
        ((*patch, "id"), "porch", "At setting.mat.known[0]: "),
        ((*patch, "id"), "0,0,32", "At setting.mat.known[1].id: it is not of the same size"),
        ((*patch, "outline"), bow_tie, "At setting.mat.known[0]: "),
        ((*patch, "outline"), "POINT (1 1)", "At setting.mat.known[0]: "),
        ((*patch, "outline"), astray, "lies outside its square"),
        (("combatants", 1, "last_seen"), ["inf", 1], "At combatants[1].last_seen"),
        (("combatants", 1, "sighting"), "soon", "At combatants[1].sighting"),
        ((*rows, "walls"), {"door": None}, "undoing it would break setting.mat.doors[0].id"),
        ((*rows, "doors", "door", "row", "state"), "ajar", "].reversal.doors[0].state"),
        ((*rows, "doors", "door", "index"), 10**30, "reversal.scene_rows.house.doors.door.index"),
        (
            (*rows, "known"),
            {"0,0,16": {"index": 0, "row": {"id": "0,0,16", "outline": bow_tie}}},
            "undoing it would break setting.mat.known[0]",
        ),
    ]
    for place, value, sentence in faults:
        with pytest.raises(Refusal) as refused:
            read(put(file, place, value))
        assert sentence in refused.value.reason


TRIES = 150
EDITS = (..., None, "", "house", "attic", "yard", "cat", "doc", 0, -1, 1.5, True, [], {}, ["yard"])


def undo_everything(contents):
    """As the table would, with every scene at hand."""
    state = contents.state
    for one in reversed(contents.log):
        state = reversals.reverse(contents.game, state, one.reversal if one.undoable else {})
        stages = [state.offstage.get(scene) for scene in state.offstage.scene_ids()]
        everyone = [*state.combatants, *(who for stage in stages for who in stage.cast)]
        assert len(everyone) == len(set(everyone))
        assert state.scene_id not in state.offstage.scene_ids()
        states.check_state(contents.game, state, state.combatants)


def test_an_edited_file_is_refused_or_else_every_undo_works(gm):
    tour(gm)
    file, luck, outcomes = gm.export(), random.Random(1), set()
    places = [
        place
        for place, _ in walk(file)
        if ("reversal" in place[:3] or place[:1] == ("scenes",)) and "sheet" not in place[:-1]
        if len(place) <= 7
    ]
    for _ in range(TRIES):
        try:
            contents = read(put(file, luck.choice(places), luck.choice(EDITS)))
        except Refusal:
            outcomes.add("refused")
        else:
            outcomes.add("taken")
            undo_everything(contents)
    assert outcomes == {"refused", "taken"}


def test_an_undo_is_checked_with_only_the_scenes_and_the_cast_that_it_names(gm, monkeypatch):
    for number in range(20):
        gm.do("add_scene", id=f"r{number}", name="Room")
    gm.do("add", ready_made="Wolf", count=29, scene="r0")
    gm.add("Alpha", "foes", scene="r0")
    gm.do("wound", who="alpha", level="scratch")
    gm.do("heal", who="alpha", level="scratch")
    file, sizes, reverse = gm.export(), [], reversals.reverse

    def counted_reverse(game, state, *rest):
        stages = state.offstage.changes.values()
        sizes.append(len(stages) + sum(len(stage.cast) for stage in stages))
        return reverse(game, state, *rest)

    def counted_perceive(game, state, viewer):
        sizes.append(len(state.combatants))
        return perceive(game, state, viewer)

    monkeypatch.setattr(reversals, "reverse", counted_reverse)
    monkeypatch.setattr(states, "perceive", counted_perceive)

    def work(file):
        sizes.clear()
        read_campaign(json.dumps(file).encode())
        return sum(sizes)

    assert (work(lengthened(file, 100)) - work(file)) / 100 == 3


def test_an_export_is_one_version_even_if_a_scene_changes_meanwhile(gm, monkeypatch):
    tour(gm)
    interruptions, table = [{"do": "show_scene", "scene": "house"}], exporting._table

    def interrupted(*arguments):
        head = table(*arguments)
        while interruptions:
            assert gm.send(interruptions.pop()).status_code == 200
        return head

    monkeypatch.setattr(exporting, "_table", interrupted)
    file = gm.export()
    assert (file["setting"]["mat"]["id"], file) == ("house", gm.export())


@pytest.mark.parametrize("status", ["up", "dead"])
def test_nothing_points_at_a_removed_seat_even_after_undos(gm, status):
    ann = tour(gm)
    if status == "dead":
        gm.do("wound", who="doc", level="dead")
    seating.remove_seat(gm.id, ann.seat)
    for _ in range(5):
        file = gm.export()
        assert ann.seat not in str([file[part] for part in ("setting", "combatants", "scenes")])
        read(file)
        gm.do("undo")


def test_a_campaigns_scenes_are_deleted_in_short_writes(gm, monkeypatch):
    tour(gm)
    left = []
    monkeypatch.setattr(deleting, "SCENES_AT_ONCE", 1)
    monkeypatch.setattr(
        deleting, "let_others_write", lambda: left.append(models.Scene.objects.count())
    )
    deleting.erase(gm.id)
    assert (left, models.Combatant.objects.count()) == ([2, 1, 0], 0)


def test_a_mat_whose_picture_the_file_lacks_comes_in_bare_and_can_be_exported(gm, imported):
    gm.do("lay_mat", picture=kept_picture(gm))
    again = imported(gm.export() | {"pictures": []})
    again.do("put_scene_away")
    assert read(again.export()).state.offstage.get("s1").scene.picture == ""
