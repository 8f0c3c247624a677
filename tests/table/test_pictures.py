from io import BytesIO

import pytest
from PIL import ExifTags, Image

from combat import models
from combat.rules.refusal import Refusal
from combat.table import pictures, seats
from combat.table.pictures import keep_picture, read_picture


def encoded(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def noise(kind="PNG"):
    return encoded(Image.effect_noise((120, 80), 60).convert("RGB"), kind)


def decoded(raw):
    return Image.open(BytesIO(read_picture(raw).webp))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_each_kind_becomes_a_webp_of_the_same_size(kind):
    image = decoded(noise(kind))
    assert (image.format, image.size) == ("WEBP", (120, 80))


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Somebody private"
    pixels = read_picture(encoded(Image.new("RGB", (60, 20)), "JPEG", exif=exif))
    assert (pixels.width, pixels.height) == (20, 60)
    assert b"Somebody private" not in pixels.webp


def test_a_large_picture_is_scaled_down_in_proportion():
    assert decoded(encoded(Image.new("L", (6000, 200)))).size == (3000, 100)


def test_transparency_and_deep_greys_survive():
    assert decoded(encoded(Image.new("P", (8, 8)), transparency=0)).getpixel((0, 0))[3] == 0
    grey = decoded(encoded(Image.new("I;16", (8, 8), 0x8000))).getpixel((0, 0))
    assert grey == pytest.approx((128, 128, 128), abs=3)


BAD_FILES = {
    "empty": lambda: b"",
    "not a PNG, JPEG or WebP": lambda: noise("GIF"),
    "the most is 10 MB": lambda: noise() + bytes(pictures.MOST_BYTES),
    "8000 by 5001 pixels": lambda: encoded(Image.new("1", (8000, 5001))),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_picture(BAD_FILES[cause]())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("kept", [14, 40, 1500])
def test_a_truncated_picture_is_refused(kind, kept):
    with pytest.raises(Refusal, match="cut short"):
        read_picture(noise(kind)[:kept])


@pytest.mark.django_db
def test_only_the_oldest_unused_picture_makes_room(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 5)
    home = seats.open_campaign("Nursery", "toys")[0].id
    mat, note, side, _oldest, newer = (keep_picture(home, noise()).slug for _ in range(5))
    rows = models.Campaign.objects
    rows.filter(id=home).update(setting={"mat": {"picture": mat}}, note_picture=note)
    rows.create(id=f"{home}side", home_id=home, setting={"mat": {"picture": side}})

    newest = keep_picture(home, noise()).slug
    kept = set(models.Picture.objects.values_list("slug", flat=True))
    assert kept == {mat, note, side, newer, newest}

    monkeypatch.setattr(pictures, "MOST_PICTURES", 3)
    with pytest.raises(Refusal, match="at most 3 pictures"):
        keep_picture(home, noise())
    assert models.Picture.objects.count() == 5
