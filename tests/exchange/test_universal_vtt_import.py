"""A map maker's file as a scene of a campaign."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat import models
from combat.rules.refusal import Refusal
from combat.web.exchange import scenes
from tests.support.universal_vtt import as_bytes, map_file, png


def send(seat, file, query=""):
    path = f"/api/v1/campaigns/{seat.id}/scenes/import{query}"
    return seat.client.post(path, as_bytes(file), "application/x-www-form-urlencoded")


def shown(gm, response):
    gm.do("show_scene", scene=response.json()["scene"])
    return gm.view()["scene"]


@pytest.mark.parametrize(
    ("rules", "query", "square"),
    [("deadlands", "", 2), ("toys", "", 12), ("deadlands", "?square=9+ft", 3)],
)
def test_it_is_ready_to_play_at_the_games_scale(open_campaign, imported, rules, query, square):
    gm = open_campaign(rules)
    response = send(gm, map_file(), query)
    assert gm.view()["scene"] is None
    scene = shown(gm, response)
    assert (scene["width"], scene["height"], scene["fog"]) == (8 * square, 6 * square, "sight")
    assert scene["tiles"]
    *walls, door = scene["walls"]
    assert len(walls) == 5
    assert (door["from"], door["state"]) == ([5 * square, 2 * square], "closed")
    assert gm.join("Ann").view()["scene"]["walls"] == []
    assert imported(gm.export()).view()["scene"]["walls"] == scene["walls"]


def test_it_takes_the_name_that_it_is_given(gm):
    assert shown(gm, send(gm, map_file(), "?name=The+crypt"))["name"] == "The crypt"


def test_one_undo_takes_it_all_back(gm):
    scene = send(gm, map_file()).json()["scene"]
    gm.do("undo")
    assert gm.send({"do": "show_scene", "scene": scene}).status_code == 409
    assert not models.Scene.objects.exists()


def test_a_picture_that_comes_later_leaves_the_walls_in_place(gm):
    response = send(gm, map_file(image=""))
    assert response.json()["needs_picture"]
    before = shown(gm, response)
    picture = SimpleUploadedFile("cave.png", png())
    kept = gm.client.post(f"/t/{gm.id}/next-picture", {"picture": picture}).json()
    gm.do("reshape_scene", **kept)
    after = gm.view()["scene"]
    assert after["tiles"]
    assert after | {"tiles": []} == before


def test_a_refusal_leaves_nothing_behind(gm, monkeypatch):
    def refuse(*_):
        raise Refusal("Not now.")

    version = gm.view()["version"]
    assert send(gm, map_file(portals=[1])).json()["field"] == "portals[0]"
    for square in ("0", "nan", "-2", "1e9", "0.01", "900"):
        assert send(gm, map_file(), f"?square={square}").json()["field"] == "square"
    monkeypatch.setattr(scenes, "send", refuse)
    assert send(gm, map_file()).json()["error"] == "Not now."
    assert gm.view()["version"] == version
    assert not models.Picture.objects.exists()


def test_a_players_file_is_not_even_read(gm, monkeypatch):
    monkeypatch.delattr(scenes, "importing")
    assert send(gm.join("Ann"), map_file()).status_code == 403


def test_a_body_of_several_megabytes_reaches_django_whole(api):
    gm, file = api.open_campaign(), as_bytes(map_file())
    padded = b" " * (3_000_000 - len(file)) + file
    for body in (padded, iter([padded, b"\n"])):
        assert gm.request("POST", "/scenes/import", content=body).status_code == 200
