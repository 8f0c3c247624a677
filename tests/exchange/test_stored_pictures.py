"""Which pictures a campaign keeps, and who may fetch them."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat import models
from combat.table.library import pictures
from tests.exchange.test_campaign_file import kept_picture, picture


def upload(seat, path, **form):
    return seat.post(path, picture=SimpleUploadedFile("map.png", picture()), **form)


def lay(seat):
    assert upload(seat, "mat/picture").status_code == 204
    return seat.view()["mat"]["picture"]


def slugs():
    return set(models.Picture.objects.values_list("slug", flat=True))


@pytest.fixture
def encounter(gm):
    gm.do("prepare_encounter", name="The ford")
    return replace(gm, id=models.Campaign.objects.get(home=gm.id).id)


def test_only_the_oldest_unused_picture_makes_room(gm, encounter, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 5)
    side, note = lay(encounter), kept_picture(gm)
    gm.do("pin", picture=note)
    _oldest, newer, mat = lay(gm), lay(gm), lay(gm)
    newest = lay(gm)
    assert slugs() == {side, note, newer, mat, newest}

    monkeypatch.setattr(pictures, "MOST_PICTURES", 3)
    assert "at most 3 pictures" in upload(gm, "mat/picture").text
    assert len(slugs()) == 5


def test_the_gm_deletes_an_unused_picture_and_undo_then_lays_a_bare_mat(gm, encounter):
    first, second, third, side = lay(gm), lay(gm), lay(gm), lay(encounter)
    assert "on the mat." in gm.post("delete-picture", picture=third).text
    assert "on the mat of The ford" in gm.post("delete-picture", picture=side).text
    for _ in range(2):
        assert gm.post("delete-picture", picture=second).status_code == 204
    assert slugs() == {first, third, side}
    for expected in ("", first):
        gm.do("undo")
        assert gm.view()["mat"]["picture"] == expected


def test_a_player_fetches_only_what_is_on_the_table(gm, encounter):
    ann = gm.join("Ann")
    taken_off, mat, prepared = lay(gm), lay(gm), lay(encounter)
    for slug, status in ((taken_off, 404), (mat, 200), (prepared, 404)):
        assert ann.get(f"picture/{slug}").status_code == status
        assert gm.get(f"picture/{slug}").status_code == 200


def test_a_note_and_its_picture_are_pinned_together_or_not_at_all(gm):
    assert "too long" in upload(gm, "pin-picture", text="x" * 10_001).text
    assert gm.post("pin-picture", text="Wanted", picture=SimpleUploadedFile("a", b"no")).text
    assert (gm.view()["note"], slugs()) == ({"text": "", "picture": ""}, set())
    upload(gm, "pin-picture", text="Wanted:\r\nBart")
    assert gm.view()["note"] == {"text": "Wanted:\nBart", "picture": slugs().pop()}


def test_the_file_leaves_unused_pictures_out_and_undo_does_not_miss_them(gm, encounter, imported):
    lay(gm)
    mat, side = lay(gm), lay(encounter)
    file = gm.export()
    assert [one["id"] for one in file["pictures"]] == [mat, side]
    again = imported(file)
    assert again.export() == file
    again.do("undo")
    assert again.view()["mat"]["picture"] == ""


def test_a_launch_can_be_undone_after_an_import_with_the_map_that_it_covered(
    gm, encounter, imported
):
    covered, _ = lay(gm), lay(encounter)
    encounter.add("Troll", "foes")
    gm.add("Doc")
    gm.do("launch", encounter=encounter.id)
    again = imported(gm.export())
    again.do("undo")
    assert again.view()["mat"]["picture"] == covered
    assert again.get(f"picture/{covered}").status_code == 200
