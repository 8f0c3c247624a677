"""Which pictures a campaign keeps, and who may fetch them."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from combat import models
from combat.rules.scenes.mat import MOST_SCENES
from combat.table.library import picture_decoding, pictures, thumbnails
from combat.table.library.scenes import list_scenes
from combat.table.storage import store
from tests.exchange.test_campaign_file import kept_picture, picture


def upload(seat, path, **form):
    return seat.post(path, picture=SimpleUploadedFile("map.png", picture()), **form)


def lay(seat):
    assert upload(seat, "mat/picture").status_code == 204
    return seat.view()["mat"]["picture"]


def slugs():
    return set(models.Picture.objects.values_list("slug", flat=True))


def prepare(gm, scene="ford"):
    """A scene that is not shown. Returns its picture."""
    gm.do("add_scene", id=scene, name=f"The {scene}", picture=(slug := kept_picture(gm)))
    return slug


def test_only_the_oldest_unused_picture_makes_room(gm, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 5)
    side, note = prepare(gm), kept_picture(gm)
    gm.do("pin", picture=note)
    _oldest, newer, mat = lay(gm), lay(gm), lay(gm)
    newest = lay(gm)
    assert slugs() == {side, note, newer, mat, newest}

    monkeypatch.setattr(pictures, "MOST_PICTURES", 3)
    assert "at most 3 pictures" in upload(gm, "mat/picture").text
    assert len(slugs()) == 5


def test_the_gm_deletes_an_unused_picture_and_undo_then_lays_a_bare_mat(gm):
    first, second, third, side = lay(gm), lay(gm), lay(gm), prepare(gm)
    assert "on the scene The mat." in gm.post("delete-picture", picture=third).text
    assert "on the scene The ford" in gm.post("delete-picture", picture=side).text
    for _ in range(2):
        assert gm.post("delete-picture", picture=second).status_code == 204
    assert slugs() == {first, third, side}
    gm.do("undo")
    for expected in ("", first):
        gm.do("undo")
        assert gm.view()["mat"]["picture"] == expected


def test_a_player_fetches_only_what_is_on_the_table(gm):
    ann = gm.join("Ann")
    taken_off, mat, prepared = lay(gm), lay(gm), prepare(gm)
    for slug, status in ((taken_off, 404), (mat, 200), (prepared, 404)):
        assert ann.get(f"picture/{slug}").status_code == status
        assert gm.get(f"picture/{slug}").status_code == 200


def test_a_note_and_its_picture_are_pinned_together_or_not_at_all(gm):
    assert "too long" in upload(gm, "pin-picture", text="x" * 10_001).text
    assert gm.post("pin-picture", text="Wanted", picture=SimpleUploadedFile("a", b"no")).text
    assert (gm.view()["note"], slugs()) == ({"text": "", "picture": ""}, set())
    upload(gm, "pin-picture", text="Wanted:\r\nBart")
    assert gm.view()["note"] == {"text": "Wanted:\nBart", "picture": slugs().pop()}


def test_the_file_leaves_unused_pictures_out_and_undo_does_not_miss_them(gm, imported):
    lay(gm)
    mat, side = lay(gm), prepare(gm)
    file = gm.export()
    assert [one["id"] for one in file["pictures"]] == [mat, side]
    again = imported(file)
    assert again.export() == file
    for _ in range(2):
        again.do("undo")
    assert again.view()["mat"]["picture"] == ""


def test_the_bytes_in_use_are_bounded_and_the_unused_make_room_first(gm, monkeypatch):
    unused, mat = lay(gm), lay(gm)
    size = len(models.Picture.objects.get(slug=mat).webp)
    monkeypatch.setattr(pictures, "MOST_STORED_BYTES", 2 * size)
    gm.do("add_scene", name="The ford", picture=mat)
    newest = lay(gm)
    assert (unused in slugs(), slugs()) == (False, {mat, newest})
    assert "MB of pictures, and those in use leave no room" in upload(gm, "mat/picture").text
    assert slugs() == {mat, newest}


def test_every_scene_can_have_a_picture_and_costs_an_upload_no_query(gm, imported):
    pixels = picture_decoding.read_picture(picture())
    queries = set()
    for number in range(MOST_SCENES):
        with CaptureQueriesContext(connection) as made:
            slug = pictures.keep_pixels(gm.id, pixels).slug
            gm.do("add_scene", name=f"Room {number}", picture=slug)
        queries.add(len(made))
    assert len(queries) == 1
    assert upload(gm, "pin-picture").status_code == 204
    with CaptureQueriesContext(connection) as made:
        listed = list_scenes(store.cached(gm.id))
    assert (len(made), len({one.picture for one in listed})) == (2, MOST_SCENES)
    assert len(imported(gm.export()).export()["pictures"]) == MOST_SCENES + 1


def test_a_tile_is_fetched_with_a_token_by_those_who_may_see_it(gm, open_campaign):
    ann, stranger = gm.join("Ann"), open_campaign()
    hidden, mat = prepare(gm), lay(gm)
    scene = ann.view()["scene"]
    (tile,) = scene["tiles"]
    url = tile.pop("url")
    assert tile == {"x": 0, "y": 0, "width": scene["width"], "height": scene["height"]}

    def fetch(seat, slug):
        headers = {"Authorization": f"Bearer {seat.token}"}
        return Client(headers=headers).get(url.replace(mat, slug))

    assert fetch(ann, mat).content == bytes(models.Picture.objects.get(slug=mat).webp)
    assert [fetch(seat, hidden).status_code for seat in (gm, ann, stranger)] == [200, 404, 404]
    assert fetch(ann, hidden).content == fetch(ann, "unknown").content
    assert (fetch(stranger, mat).status_code, Client().get(url).status_code) == (404, 401)
    browser = Client()
    browser.cookies = ann.client.cookies
    assert browser.get(url).status_code == 200
    gm.do("show_scene", scene="ford")
    assert [fetch(ann, slug).status_code for slug in (mat, hidden)] == [404, 200]


def test_a_thumbnail_is_small_made_once_and_the_gms_alone(gm, monkeypatch):
    monkeypatch.setattr(thumbnails, "LONGEST_SIDE", 24)
    ann, slug = gm.join("Ann"), lay(gm)
    first = gm.get(f"thumbnail/{slug}")
    assert Image.open(BytesIO(first.content)).size == (24, 16)
    assert "private, max-age" in first["Cache-Control"]
    monkeypatch.setattr(thumbnails, "opened", None)
    assert gm.get(f"thumbnail/{slug}").content == first.content
    assert {ann.get(f"thumbnail/{one}").status_code for one in (slug, "none")} == {403}
    assert gm.get("thumbnail/none").status_code == 404
    lay(gm)
    gm.post("delete-picture", picture=slug)
    assert not models.Thumbnail.objects.exists()
