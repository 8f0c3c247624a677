"""A ready-made scene's picture is served, copied, undone and moved without being stored."""

from io import BytesIO

from PIL import Image

from combat import models

STREET = "ready-made-main-street"


def show_street(gm):
    gm.do("add_scene", id="street", ready_made="Main Street")
    gm.do("show_scene", scene="street")


def test_a_player_fetches_it_once_it_is_shown_with_no_fog(gm):
    ann = gm.join("Ann")
    assert ann.get(f"picture/{STREET}").status_code == 404
    assert gm.get(f"picture/{STREET}").status_code == 200
    assert gm.get("picture/ready-made-moon").status_code == 404
    show_street(gm)
    gm.do("set_scene", fog="off")
    response = ann.get(f"picture/{STREET}")
    assert response["Content-Type"] == "image/webp"
    assert Image.open(BytesIO(response.content)).size == (1600, 1120)
    assert not models.Picture.objects.exists()


def test_two_tables_under_the_same_fog_share_its_masked_tiles(open_campaign, monkeypatch):
    def first_tile():
        gm = open_campaign()
        show_street(gm)
        ann = gm.join("Ann")
        response = ann.client.get(ann.view()["scene"]["tiles"][0]["url"])
        assert response.status_code == 200
        return response.content

    masked = first_tile()
    monkeypatch.delattr("combat.table.library.masking.masked")
    assert first_tile() == masked


def test_a_command_may_name_only_one_that_exists(gm):
    gm.do("lay_mat", picture=STREET)
    assert "no such picture" in gm.send({"do": "lay_mat", "picture": "ready-made-moon"}).text


def test_a_copy_and_an_undo_keep_it_through_a_campaign_file(gm, imported):
    show_street(gm)
    gm.do("copy_scene", scene="street", id="again")
    gm.do("lay_mat", picture="")
    file = gm.export()
    assert file["pictures"] == []
    moved = imported(file)
    moved.do("undo")
    assert moved.view()["mat"]["picture"] == STREET
    moved.do("show_scene", scene="again")
    assert imported(moved.export()).view()["mat"]["picture"] == STREET


def test_a_file_that_names_an_unknown_one_is_refused(gm, send_file):
    show_street(gm)
    gm.do("add_scene", ready_made="Boot Hill")
    for known in (b"main-street", b"boot-hill"):
        response = send_file(gm.api("/export").content.replace(known, b"moon"))
        assert response.status_code == 400
        assert "no picture has the id" in response.text
        assert "ready-made-moon" in response.text
