"""No pixel of unknown floor reaches a player, by any route. It is tested on decoded pixels."""

import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
import shapely
from django.test import Client
from PIL import Image

from combat import models
from combat.rules.engine.scene import Scene
from combat.rules.scenes.geometry.known_floor import with_known, without_known
from combat.rules.scenes.tiles import cutout_named, tiles_of
from combat.table.library import masking, picture_decoding, pictures, tiles
from combat.table.seats import tokens
from combat.table.storage import store

WIDTH, HEIGHT, CLOSE = 24, 12, 2
PORCH = [[0, 0], [10, 0], [7, 8], [0, 8]]
CELLAR = [[18, 2], [22, 2], [22, 5], [18, 5]]
GREY, MAGENTA, GREEN = (120, 120, 120), (255, 0, 255), (0, 255, 0)


def centres_in(area, scale):
    xs, ys = np.meshgrid(np.arange(WIDTH * scale), np.arange(HEIGHT * scale))
    return shapely.contains_xy(area, (xs + 0.5) / scale, (ys + 0.5) / scale)


def painted(secret, scale=20, rim=CLOSE / 8):
    """The porch and its rim are grey, and all else is `secret`: a colour, or None for noise."""
    size = HEIGHT * scale, WIDTH * scale, 3
    noise = np.random.default_rng(1).integers(0, 256, size, dtype=np.uint8)
    pixels = noise if secret is None else np.full(size, secret, np.uint8)
    pixels[centres_in(shapely.Polygon(PORCH).buffer(rim), scale)] = GREY
    Image.fromarray(pixels).save(file := BytesIO(), "PNG", compress_level=0)
    return file.getvalue()


def fogged(gm, secret=MAGENTA):
    """Returns a player who knows the porch, and the picture's slug."""
    slug = pictures.keep_pixels(gm.id, picture_decoding.read_picture(painted(secret))).slug
    gm.do("add_scene", id="house", name="House", width=WIDTH, height=HEIGHT, picture=slug)
    gm.do("set_scene", scene="house", fog="manual")
    gm.do("reveal", scene="house", area=PORCH)
    gm.do("show_scene", scene="house")
    return gm.join("Ann"), slug


def rgba(webp):
    return np.asarray(Image.open(BytesIO(webp)).convert("RGBA"))


def colours(webp):
    return {colour for _, colour in Image.fromarray(rgba(webp)).getcolors(2**20)}


ONLY_PORCH = {(*GREY, 255), (0, 0, 0, 0)}


def urls(seat):
    return {(tile["x"], tile["y"]): tile["url"] for tile in seat.view()["scene"]["tiles"]}


def test_tables_that_differ_only_behind_the_fog_send_the_same(open_campaign):
    sent = []
    for secret in (MAGENTA, None):
        ann, slug = fogged(open_campaign(), secret)
        paths = [*urls(ann).values(), f"/t/{ann.id}/picture/{slug}"]
        sent.append([ann.client.get(path).content for path in paths])
        sent[-1].append([url.replace(slug, "") for url in paths[:-1]])
    assert sent[0] == sent[1]
    assert set().union(*map(colours, sent[0][:-1])) == ONLY_PORCH


def test_the_tiles_together_are_the_known_floor_at_its_finest(gm):
    ann, slug = fogged(gm)
    seen = np.zeros((HEIGHT * 20, WIDTH * 20), bool)
    for (x, y), url in urls(ann).items():
        tile = rgba(ann.client.get(url).content)
        assert tile.shape == (60, 60, 4)
        seen[int(y * 20) :, int(x * 20) :][:60, :60] = tile[..., 3]
    assert len(urls(ann)) == 11
    assert seen[centres_in(shapely.Polygon(PORCH), 20)].all()
    assert not seen[~centres_in(shapely.Polygon(PORCH).buffer(CLOSE / 8), 20)].any()
    whole = ann.get(f"picture/{slug}")
    assert (rgba(whole.content).shape, "no-store" in whole["Cache-Control"]) == (
        (240, 480, 4),
        True,
    )
    (for_gm,) = urls(gm).values()
    assert (*MAGENTA, 255) in colours(gm.client.get(for_gm).content)


@pytest.mark.parametrize("taking_back", [("undo", {}), ("conceal", {"area": CELLAR})])
def test_a_stale_or_guessed_or_foreign_url_gives_nothing_more(gm, open_campaign, taking_back):
    ann, slug = fogged(gm)
    before = urls(ann)
    gm.do("reveal", area=CELLAR)
    later = urls(ann)
    assert {place: later[place] for place in before} == before
    cellar = later[18, 3]
    assert (*MAGENTA, 255) in colours(ann.client.get(cellar).content)
    assert open_campaign().client.get(cellar).status_code == 404
    gm.do(taking_back[0], **taking_back[1])
    assert urls(ann) == before
    for url in (cellar, before[0, 0].replace("_0-0_", "_6-1_"), cellar.replace("6-1", "whole")):
        assert ann.client.get(url).status_code == 404

    gm.do("reveal", area=[[8, 4], [9, 4], [9, 6], [8, 6]])
    wider = urls(ann)[6, 3].rpartition("/")[2]
    assert "immutable" in ann.get(f"picture/{wider}")["Cache-Control"]
    gm.do("undo")
    stale = ann.get(f"picture/{wider}")
    assert (colours(stale.content), "no-store" in stale["Cache-Control"]) == (ONLY_PORCH, True)
    gm.do("put_scene_away")
    assert {ann.get(f"picture/{one}").status_code for one in (wider, slug)} == {404}


def test_no_other_use_of_the_picture_lifts_its_fog(gm):
    ann, slug = fogged(gm)
    gm.do("pin", picture=slug)
    gm.do("add_scene", id="bright", name="Bright", picture=slug)
    gm.do("add_seat", name="TV", role="spectator")
    table = store.current(gm.id)
    tv = f"/watch/{tokens.seat_token(table, [*table.seats.values()][-1])}/picture/{slug}"
    assert colours(Client().get(tv).content) == ONLY_PORCH
    assert ann.get(f"thumbnail/{slug}").status_code == 403
    gm.do("reshape_scene", has_floor=False)
    assert colours(ann.get(f"picture/{slug}").content) == ONLY_PORCH
    gm.do("put_scene_away")
    assert ann.get(f"picture/{slug}").status_code == 404
    gm.do("show_scene", scene="bright")  # which the GM has chosen to show without fog
    assert (*MAGENTA, 255) in colours(ann.get(f"picture/{slug}").content)


def porch():
    floor = Scene(width=WIDTH, height=HEIGHT, picture="p", fog="manual")
    return with_known(floor, shapely.Polygon(PORCH), CLOSE)


@pytest.mark.parametrize("scale", [16, 40])
def test_what_compression_spreads_from_beyond_the_rim_is_cut_off(scale):
    webp = picture_decoding.read_illustration(painted(GREEN, scale)).webp
    tile = rgba(masking.masked(masking.decoded(webp), cutout_named(porch(), "p", CLOSE)))
    is_shown, inner = tile[..., 3] > 0, shapely.Polygon(PORCH).buffer(-CLOSE / 8 - 1 / scale)
    assert is_shown[centres_in(inner, scale)].all()
    assert is_shown[0, 0]  # the floor's own edge hides nothing
    assert np.ptp(tile[is_shown][:, :3], axis=1).max() <= 20
    in_rim = centres_in(shapely.Polygon(PORCH).buffer(CLOSE / 8), scale)
    assert np.ptp(rgba(webp)[in_rim][:, :3], axis=1).max() > 50


def test_a_hole_in_the_known_floor_is_hidden_and_an_island_in_it_is_not():
    floor = without_known(porch(), shapely.box(1, 1, 6, 6), CLOSE)
    floor = with_known(floor, shapely.box(3, 3, 4, 4), CLOSE)
    picture = masking.Decoded(Image.new("RGB", (240, 120), GREY), 0)
    alpha = rgba(masking.masked(picture, cutout_named(floor, "p", CLOSE)))[..., 3]
    assert [alpha[35, x] for x in (5, 20, 35, 50, 65, 100)] == [255, 0, 255, 0, 255, 0]


def test_slugs_follow_from_the_known_shape_and_not_from_how_it_was_seen():
    floor = Scene(width=WIDTH, height=HEIGHT, picture="p", fog="sight")
    at_once = with_known(floor, shapely.box(1, 1, 20, 5), CLOSE)
    for left, right in ((7, 20), (1, 8)):
        floor = with_known(floor, shapely.box(left, 1, right, 5), CLOSE)
    assert tiles_of(floor, False, CLOSE) == tiles_of(at_once, False, CLOSE) != ()


def test_a_picture_is_decoded_once_and_a_tile_cut_once_however_many_ask(monkeypatch):
    webp, done = picture_decoding.read_picture(painted(GREEN, 4)).webp, []
    monkeypatch.setattr(tiles, "_stored", lambda *_: done.append("decoded") or webp)
    monkeypatch.setattr(masking, "masked", lambda _, cutout: done.append(cutout.slug) or b"tile")
    floor, campaign, together = porch(), tokens.new_id(), threading.Barrier(6)
    slugs = [tile.slug for tile in tiles_of(floor, False, CLOSE)]

    def fetch_all(_):
        together.wait()
        return [tiles._masked(campaign, cutout_named(floor, slug, CLOSE)) for slug in slugs]

    with ThreadPoolExecutor(6) as players:
        assert list(players.map(fetch_all, range(6))) == [[b"tile"] * len(slugs)] * 6
    assert sorted(done) == sorted(["decoded", *slugs])


def test_an_imported_table_sends_the_same_tiles(gm, imported):
    ann, slug = fogged(gm)
    again = imported(gm.export())
    bob = again.join("Bob")
    assert urls(bob) == urls(ann)
    assert bob.get(f"picture/{slug}").content == ann.get(f"picture/{slug}").content
    assert len(set(map(bytes, models.Picture.objects.values_list("webp", flat=True)))) == 1
