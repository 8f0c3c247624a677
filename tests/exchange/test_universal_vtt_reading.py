"""From a map maker's file to walls, doors, an entrance and a picture."""

import base64
import json
import math
import random
import tracemalloc
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from combat.exchange.universal_vtt import large_webp, reading
from combat.exchange.universal_vtt.importing import read_scene
from combat.exchange.universal_vtt.reading import read_map
from combat.rules.chance import Script
from combat.rules.games import GAMES
from combat.rules.refusal import Malformed
from combat.rules.scenario import Rehearsal
from tests.support.universal_vtt import as_bytes, line, map_file, png, portal

NOISE = b"\x89PNG" + random.Random(1).randbytes(3000)
LETTERS = base64.b64encode(NOISE).decode()
CLEAN = json.dumps(map_file(image=LETTERS), indent="\t")


def command(file, square=1):
    return read_scene(BytesIO(as_bytes(file)).read, square, "yards").command


def walls(**fields):
    found = command(map_file(**{"portals": [], "image": ""} | fields))["walls"]
    return sorted(tuple(sorted([wall["from"], wall["to"]])) for wall in found)


def test_the_origin_is_subtracted_and_what_is_off_the_picture_is_cut_away():
    lines = [line((0, 13), (30, 13)), line((50, 14), (51, 14)), line((2, 12), (2, 14.5))]
    assert walls(size=(8.5, 6), origin=(2, 12), line_of_sight=lines) == [
        ((0, 0), (0, 2.5)),
        ((0, 1), (8.5, 1)),
    ]


def test_repeats_go_and_walls_in_line_are_joined_even_among_objects():
    lines = [line((1, 1), (1, 1), (2, 1)), line((3, 1), (2, 1), (3, 1), (3, 2)), line((4, 4)), []]
    assert walls(line_of_sight=None, objects_line_of_sight=lines) == [
        ((1, 1), (3, 1)),
        ((3, 1), (3, 2)),
    ]


def test_a_door_is_placed_by_its_bounds_and_keeps_its_state():
    doors = [portal((1, 1), (2, 1)), portal((1, 2), (2, 2), False), portal((9, 9), (9, 8))]
    assert command(map_file(line_of_sight=[], portals=doors), square=12)["walls"] == [
        {"from": (12, 12), "to": (24, 12), "kind": "door", "state": "closed"},
        {"from": (12, 24), "to": (24, 24), "kind": "door", "state": "open"},
    ]


def test_a_finely_drawn_cave_is_smoothed_to_fit_and_stays_shut():
    turns = [2 * math.pi * step / 5200 for step in range(5200)]
    radii = [2.5 + 0.002 * (step % 2) for step in range(5200)]
    ring = [(4 + r * math.cos(a), 3 + r * math.sin(a)) for r, a in zip(radii, turns, strict=True)]
    found = walls(line_of_sight=[line(*ring, ring[0])])
    ends = [end for wall in found for end in wall]
    assert len(found) < 200
    assert all(ends.count(end) == 2 for end in ends)
    assert all(math.dist(end, (4, 3)) == pytest.approx(2.5, abs=0.005) for end in ends)


def test_too_many_walls_are_refused():
    zigzag = line(*((step / 4, 1 + step % 2) for step in range(5002)))
    with pytest.raises(Malformed, match=r"5,001 walls and doors.*at most 5,000"):
        walls(size=(1300, 6), line_of_sight=[zigzag])


def test_the_entrance_is_outside_the_door_unless_that_is_blank():
    x, _ = command(map_file(size=(12, 6)))["entrance"]
    assert x > 5.9
    rock = base64.b64encode(png(colour="black")).decode()
    for image in (rock, ""):
        at = command(map_file(size=(12, 6), image=image))["entrance"]
        assert math.dist(at, (3, 3)) < 0.5


def test_the_entrance_is_not_inside_a_boulder():
    boulder = line((9, 9), (11, 9), (11, 11), (9, 11), (9, 9))
    file = map_file(size=(20, 20), line_of_sight=[boulder], portals=[], image="")
    assert math.dist(command(file)["entrance"], (10, 10)) > 2


WRAPPED = "\r\n".join(LETTERS[at : at + 76] for at in range(0, len(LETTERS), 76))
SAVED_AS = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "wrapped": as_bytes(map_file(image=WRAPPED)),
    "wrapped in an editor": CLEAN.replace(LETTERS, WRAPPED).encode(),
    "data url": as_bytes(map_file(image=f"data:image/png;base64,{LETTERS}")),
    "unpadded": as_bytes(map_file(image=LETTERS.rstrip("="))),
    "escaped": CLEAN.replace("/", "\\/").replace("+", "\\u002B").encode(),
    "more keys": as_bytes({"new": {"image": 'é"' * 900}} | map_file(image=LETTERS, format="1.0")),
}


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize("at_a_time", [7, 10**6])
def test_however_it_was_saved_it_reads_the_same(how, at_a_time):
    file = BytesIO(SAVED_AS[how])
    found = read_map(lambda _: file.read(at_a_time))
    assert found == read_map(BytesIO(CLEAN.encode()).read)
    assert found.picture == NOISE


def test_a_path_is_no_picture_and_is_not_opened(tmp_path):
    (tmp_path / "cave").write_bytes(png())
    for image in (str(tmp_path / "cave"), "cave.PNG", "C:\\maps\\cave", "file:///a", "", None):
        assert read_map(BytesIO(as_bytes(map_file(image=image))).read).picture == b""


@pytest.mark.skipif(not large_webp.IS_AVAILABLE, reason="libwebp is built into Pillow here")
def test_a_huge_webp_is_shrunk_first(monkeypatch):
    monkeypatch.setattr(large_webp, "LEAST_PIXELS", 100)
    monkeypatch.setattr(large_webp, "LONGEST_SIDE", 10)
    picture, file = Image.new("RGBA", (40, 20), "red"), BytesIO()
    picture.paste((0, 0, 255, 100), (20, 0, 40, 20))
    picture.save(file, "WEBP", lossless=True)
    small = Image.open(BytesIO(large_webp.shrunk_if_large(file.getvalue())))
    assert small.size == (10, 5)
    assert [small.getpixel((x, 4)) for x in (4, 5)] == [(255, 0, 0, 255), (0, 0, 255, 100)]
    assert large_webp.shrunk_if_large(cut := file.getvalue()[:-6]) == cut


def test_only_the_picture_itself_is_held(monkeypatch):
    file = BytesIO(as_bytes(map_file(image="QUJD" * 4_000_000)))
    tracemalloc.start()
    picture = read_map(lambda _: file.read(100_000)).picture
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(picture) == 12_000_000
    assert peak < 21_000_000
    file.seek(0)
    monkeypatch.setattr(reading, "LARGEST_FILE", 1_000_000)
    with pytest.raises(Malformed, match="too large"):
        read_map(file.read)
    assert file.tell() < 2_000_000


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b" ", "is empty"),
        (png(), "not Unicode"),
        (CLEAN.encode()[:200], "cut short"),
        (CLEAN.encode()[:-50], "cut short"),
        (b"[" * 100_000, "nested too deeply"),
        ({"format": "phudge-campaign"}, "not a Universal VTT file"),
        (map_file(size=(0, 5)), r"resolution\.map_size\.x: .* greater than 0"),
        (map_file(size=(3000, 5)), "Make a square smaller"),
        (map_file(line_of_sight=[line((1, 1), (math.nan, 2))]), r"line_of_sight\[0\]\[1\]\.x"),
        (map_file(line_of_sight=[line((1, True))]), "should be a number"),
        (map_file(portals=[{"position": {}}]), r"portals\[0\]\.bounds: it is missing"),
        (map_file(image="not, Base64!"), "not a picture in Base64"),
        (map_file(image=LETTERS), "At image: .* damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(file, cause):
    with pytest.raises(Malformed, match=cause):
        command(file)


def is_refused_or_playable(file):
    try:
        found = command(file, square=2)
    except Malformed as refusal:
        return bool(refusal.reason)
    table = Rehearsal(GAMES["deadlands"])
    table.send(found | {"id": "map", "name": "Map"}, Script())
    table.send({"do": "show_scene", "scene": "map"}, Script())
    floor = table.state.floor
    ends = [floor.entrance, *(end for wall in floor.walls for end in (wall.start, wall.end))]
    return all(0 <= x <= floor.width + 0.001 and 0 <= y <= floor.height + 0.001 for x, y in ends)


NUMBERS = st.integers(-2, 9) | st.floats(-2, 9)
POINTS = st.tuples(NUMBERS, NUMBERS)
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["x", "y", "bounds", "map_size", "position"]), inner)
    ),
    max_leaves=6,
)
KEYS = st.sampled_from([*map_file(), "lights", "objects_line_of_sight"])


@settings(derandomize=True)
@given(
    st.tuples(st.floats(2, 9), st.floats(2, 9)),
    POINTS,
    st.lists(st.lists(POINTS, max_size=5), max_size=4),
    st.lists(st.tuples(POINTS, POINTS), max_size=2),
    st.dictionaries(KEYS, JUNK, max_size=1),
)
def test_any_document_is_refused_in_words_or_playable(size, origin, lines, doors, junk):
    drawn = {"line_of_sight": [line(*one) for one in lines], "portals": [portal(*d) for d in doors]}
    assert is_refused_or_playable(map_file(size, origin, image="", **drawn) | junk)


@settings(derandomize=True)
@given(st.integers(0, 700), st.integers(0, 3), st.binary(max_size=3) | st.just(b"\\u"))
def test_any_damaged_bytes_are_refused_in_words_or_playable(at, lost, put):
    file = as_bytes(map_file())
    assert is_refused_or_playable(file[:at] + put + file[at + lost :])
