import random
import struct
import zlib
from io import BytesIO

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageChops, PngImagePlugin

from combat.rules.refusal import Refusal
from combat.table.library import picture_decoding
from combat.table.library.picture_decoding import read_picture

KINDS = ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "HEIF"]
pillow_heif.register_heif_opener()  # only to write the tests' own files


def encoded(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def noise(kind="PNG"):
    return encoded(Image.effect_noise((120, 80), 60).convert("RGB"), kind)


def decoded(raw):
    return Image.open(BytesIO(read_picture(raw).webp))


@pytest.mark.parametrize("kind", KINDS)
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


def claiming(kind, width, height):
    """A small picture whose header states another size."""
    raw = noise(kind)
    if kind == "GIF":
        return raw[:6] + struct.pack("<HH", width, height) + raw[10:]
    header = b"IHDR" + struct.pack(">II", width, height) + raw[24:29]
    return raw[:12] + header + zlib.crc32(header).to_bytes(4) + raw[33:]


BAD_FILES = {
    "empty": lambda: b"",
    "not a PNG, JPEG, WebP, AVIF, GIF or HEIC": lambda: noise("BMP"),
    "the most is 50 MB": lambda: noise() + bytes(picture_decoding.MOST_BYTES),
    "15000 by 10001 pixels: the most is 150 megapixels": lambda: claiming("PNG", 15000, 10001),
    "20000 by 10000 pixels": lambda: claiming("GIF", 20000, 10000),
    "65535 a side": lambda: claiming("PNG", 1, 100_000_000),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_picture(BAD_FILES[cause]())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("kept", [14, 40, 1500])
def test_a_truncated_picture_is_refused(kind, kept):
    with pytest.raises(Refusal, match="cut short"):
        read_picture(noise(kind)[:kept])


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "AVIF", "HEIF"])
def test_other_kinds_are_turned_upright_too(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert decoded(encoded(Image.new("RGB", (64, 32)), kind, exif=exif.tobytes())).size == (32, 64)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "HEIF"])
@pytest.mark.parametrize("spoilt", [b"junkjunk", b"MM\0*\xff\xff\xff\xff"])
def test_bad_exif_counts_as_absent(kind, spoilt):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Somebody"
    raw = encoded(Image.new("RGB", (64, 32)), kind, exif=exif.tobytes())
    assert b"MM\0*\0\0\0\x08" in raw
    assert decoded(raw.replace(b"MM\0*\0\0\0\x08", spoilt)).size == (64, 32)


def test_large_xmp_counts_as_absent_and_exif_still_turns_the_picture():
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation] = 8
    text.add_itxt("XML:com.adobe.xmp", "<rdf:li/>" * 300_000, zip=True)
    assert decoded(encoded(Image.new("RGB", (64, 32)), pnginfo=text, exif=exif)).size == (32, 64)


def test_a_map_of_150_megapixels_is_scaled_down_without_a_whole_copy(monkeypatch):
    raw, convert, converted = encoded(Image.new("1", (15000, 10000))), Image.Image.convert, []

    def counting(image, *arguments, **options):
        converted.append(image.width * image.height)
        return convert(image, *arguments, **options)

    monkeypatch.setattr(Image.Image, "convert", counting)
    assert decoded(raw).size == (3000, 2000)
    assert max(converted) <= 3000 * 2000


@pytest.mark.parametrize("kind", ["WEBP", "AVIF", "HEIF"])
def test_a_costly_format_is_refused_past_its_own_limit(kind, monkeypatch):
    name, _ = picture_decoding._COSTLY_FORMATS[kind]
    monkeypatch.setitem(picture_decoding._COSTLY_FORMATS, kind, (name, 0.01))
    assert decoded(encoded(Image.new("RGB", (100, 100)), kind)).size == (100, 100)
    with pytest.raises(Refusal, match=f"102 by 100 pixels: the most for {name} is"):
        read_picture(encoded(Image.new("RGB", (102, 100)), kind))


def test_only_a_progressive_jpeg_is_held_to_the_lower_limit(monkeypatch):
    monkeypatch.setattr(picture_decoding, "_PROGRESSIVE_JPEG", ("a progressive JPEG", 0.01))
    image = Image.new("L", (102, 100))
    assert decoded(encoded(image, "JPEG")).size == image.size
    with pytest.raises(Refusal, match="the most for a progressive JPEG is"):
        read_picture(encoded(image, "JPEG", progressive=True))


def test_scaling_in_bands_leaves_no_seams(monkeypatch):
    monkeypatch.setattr(picture_decoding, "LONGEST_SIDE", 70)
    monkeypatch.setattr(picture_decoding, "_BAND_PIXELS", 3000)
    image = Image.effect_noise((301, 203), 90).convert("RGB")
    difference = ImageChops.difference(picture_decoding._scaled_down(image), image.resize((70, 47)))
    assert difference.convert("L").getextrema()[1] <= 1


def test_a_grainy_picture_is_stored_within_the_limit(monkeypatch):
    monkeypatch.setattr(picture_decoding, "LARGEST_WEBP", 20_000)
    image = Image.frombytes("RGBA", (300, 200), random.Random(1).randbytes(300 * 200 * 4))
    pixels = read_picture(encoded(image))
    assert 10_000 < len(pixels.webp) <= 20_000
    assert pixels.width / pixels.height == pytest.approx(1.5, abs=0.02)
