"""The GM's list of scenes, making one, and sending combatants between them."""

import html
import json
import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from combat import models
from combat.web import new_scene
from tests.support.party import Tab

DIALOGS = ("scenes", "new_scene", "scene?scene=attic", "show_scene?scene=attic", "send?who=ace")


def png(width, height):
    file = BytesIO()
    Image.new("RGB", (width, height), "tan").save(file, "PNG")
    return file.getvalue()


def make(seat, file=None, **form):
    return Tab.of(seat).post("new-scene-picture", data=form, files=file and {"picture": file})


def press(tab, dialog, form, **filled):
    found = re.search(rf"id=\"{form}\"[^>]* data-command='([^']*)'", tab.read(f"dialog/{dialog}"))
    answer = tab.post("command", json=json.loads(html.unescape(found[1])) | filled).text
    assert 'data-ok="true"' in answer, answer


def scenes(party):
    return list(models.Scene.objects.filter(campaign=party.id).order_by("id"))


@pytest.fixture
def gm(either):
    """The rat is in the yard, which is shown, and a moth waits in the attic."""
    either.gm.do("add_scene", id="yard", name="The yard")
    either.gm.do("show_scene", scene="yard")
    either.gm.do("add_scene", id="attic", name="The <attic>")
    either.gm.do("add", scene="attic", sheet={"id": "moth", "name": "Moth", "side": "foes"})
    return Tab.of(either.gm)


def test_one_tap_shows_a_scene_unless_fighters_would_be_left_behind(either, gm):
    assert "The &lt;attic&gt;</b><small>1 waiting" in gm.read("dialog/scenes")
    either.to_turns()
    assert 'id="show-attic"' not in gm.read("dialog/scenes")
    assert "goes on without Rat," in gm.read("dialog/show_scene?scene=attic")
    either.gm.do("travel_several", cast=["ace", "rat"])
    press(gm, "scenes", "show-attic")
    assert either.gm.view()["combatants"].keys() == {"ace", "bo", "rat", "moth"}


def test_a_scene_is_renamed_copied_deleted_and_launched(either, gm):
    press(gm, "scene?scene=attic", "rename-attic", name="Loft")
    press(gm, "scene?scene=attic", "copy-attic")
    assert "and so does Moth" in gm.read("dialog/scene?scene=attic")
    press(gm, "scene?scene=attic", "delete-attic")
    assert "deletes the scene Loft" in gm.read("dialog/scenes")
    _, copy = scenes(either)
    assert copy.name == "Loft (copy)"
    press(gm, f"scene?scene={copy.slug}", f"launch-{copy.slug}")
    view = either.gm.view()
    assert view["phase"] != "idle"
    assert {one["name"] for one in view["combatants"].values()} == {"Ace", "Bo", "Moth"}


def test_combatants_are_sent_away_and_brought_to_a_scene(either, gm):
    press(gm, "send?who=rat&who=bo", "send-attic")
    assert either.gm.view()["combatants"].keys() == {"ace"}
    attic = Tab(gm.api, f"{gm.base}scene/attic/", gm.cookie)
    press(attic, "bring", "bring", cast=["ace"])
    press(attic, "send?who=moth", "send-yard")
    assert either.gm.view()["combatants"].keys() == {"moth"}


def test_the_dialogs_and_the_upload_are_for_a_gm(either, gm):
    for dialog in DIALOGS:
        assert gm.get(f"dialog/{dialog}").status_code == 200
    for dialog in (*DIALOGS, "bring", "scene?scene=nowhere"):
        assert Tab.of(either.ann).get(f"dialog/{dialog}").status_code == 403
    assert make(either.ann, kind="plain").status_code == 403


@pytest.mark.parametrize(("kind", "has_floor"), [("map", True), ("backdrop", False)])
def test_a_picture_makes_a_scene_of_its_shape_and_name_which_is_not_shown(party, kind, has_floor):
    address = make(party.gm, ("Old_mill.v2.png", png(300, 100)), kind=kind).json()["address"]
    (scene,) = scenes(party)
    assert (scene.name, scene.has_floor) == ("Old mill.v2", has_floor)
    assert scene.width == pytest.approx(3 * scene.height, abs=0.01)
    assert address.startswith(f"/t/{party.id}/scene/{scene.slug}/")
    assert Tab.of(party.ann).get(f"picture/{scene.picture}").status_code == 404


def test_scenes_with_no_name_are_told_apart_and_a_shipped_one_keeps_its_own(either):
    shipped = re.search(
        r'name="ready_made" value="([^"]+)"', Tab.of(either.gm).read("dialog/scenes")
    )
    for form in ({"kind": "plain"}, {"kind": "plain"}, {"ready_made": html.unescape(shipped[1])}):
        make(either.gm, **form).raise_for_status()
    names = ["New scene", "New scene 2", html.unescape(shipped[1])]
    assert [scene.name for scene in scenes(either)] == names


@pytest.mark.parametrize(
    ("file", "words"),
    [(None, "Choose a picture"), (b"words", "picture"), (png(3000, 2), "too long and thin")],
    ids=["none", "text", "thin"],
)
def test_a_bad_picture_makes_nothing(party, file, words):
    refused = make(party.gm, file and ("a.png", file), kind="map").json()
    assert words in refused["reason"]
    assert not scenes(party)
    assert not models.Picture.objects.exists()


def test_a_full_list_costs_no_more_queries_and_refuses_before_an_upload(party, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            listed = Tab.of(party.gm).read("dialog/scenes")
        return len(made), "scene-filter" in listed

    party.gm.do("add_scene", name="First")
    (few, has_filter), (row,) = queries(), scenes(party)
    assert not has_filter
    for number in range(199):
        row.pk, row.slug = None, f"n{number}"
        row.save()
    assert queries() == (few, True)
    form = Tab.of(party.gm).read("dialog/new_scene")
    assert "at most 200 scenes" in form
    assert "<form" not in form
    monkeypatch.delattr(new_scene, "read_picture")
    assert "at most 200" in make(party.gm, ("a.png", png(9, 9)), kind="map").json()["reason"]
