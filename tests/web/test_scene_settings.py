"""A scene's settings and its next picture, at the table and in private."""

from html import unescape
from io import BytesIO

import pytest

from combat.table.storage import store
from tests.web.test_mat import new_gm, png

pytestmark = pytest.mark.django_db


def upload(sitter, raw, page=""):
    return sitter.browser.post(f"/t/{sitter.id}/{page}next-picture", {"picture": BytesIO(raw)})


def test_a_picture_reaches_no_scene_and_no_player_until_it_is_used():
    gm = new_gm()
    ann = gm.guest("Ann")
    gm.do("lay_mat", width=40, height=40)
    gm.do("add", sheet={"name": "<b>Rex"}, at=[5, 35])
    answer = upload(gm, png((200, 100))).json()
    assert (gm.mat()["picture"], ann.get(f"picture/{answer['picture']}").status_code) == ("", 404)
    asked = gm.get("dialog/scene-picture?picture={picture}&shape={shape}".format(**answer)).text
    assert "floor 40 by 20 inches. Moved in to the nearest edge: &lt;b&gt;Rex." in asked
    gm.do("reshape_scene", **answer)
    assert (gm.mat()["height"], ann.get(f"picture/{answer['picture']}").status_code) == (20, 200)


def test_a_bad_upload_and_a_player_are_refused():
    gm = new_gm()
    gm.do("lay_mat")
    ann = gm.guest("Ann")
    assert "cut short" in upload(gm, png()[:60]).text
    assert upload(ann, png()).status_code == 403
    for dialog in ("scene-settings", "scene-picture?picture=x"):
        assert ann.get(f"dialog/{dialog}").status_code == 403
    assert gm.get("dialog/scene-picture?picture=x&shape=wide").status_code == 400


def test_the_private_pages_settings_are_about_its_own_scene():
    gm = new_gm()
    assert "Lay a plain floor" in gm.get("dialog/scene-settings").text
    gm.do("lay_mat")
    gm.do("add_scene", id="attic", name="Attic")
    gm.do("set_scene", scene="attic", notes="</textarea>Moths")
    gm.do("add_obstacle", scene="attic", label="<b>Crate", x=1, y=1, width=2, height=2)
    dialog = gm.get("scene/attic/dialog/scene-settings").text
    assert "&lt;/textarea&gt;Moths" in dialog
    assert 'aria-label="Erase &lt;b&gt;Crate"' in dialog
    assert '{"do":"describe_scene","scene":"attic"}' in unescape(dialog)
    assert "Moths" not in gm.get("dialog/scene-settings").text
    assert upload(gm, png(), "scene/attic/").status_code == 200
    assert store.current(gm.id).state.scene.picture == ""
