"""Walls, doors and fog as each seat's screen draws them, and what a push carries of them."""

import html
import json
import re

import pytest

from combat.rules.engine import runner
from combat.rules.engine.viewer import GM, PUBLIC
from combat.screens.diff import changed
from combat.screens.shared.action_preview import action_preview
from combat.screens.shared.scene_layers import chunk_of, written
from tests.support.fog import BACK_ROOM, CORNER, DOORWAY, build_house, in_the_house
from tests.support.party import Tab, either, local, rules  # noqa: F401
from tests.support.rehearsal import ANN, foe
from tests.support.screens import screen, seen_table

GAMES = pytest.mark.parametrize("game", ["deadlands", "toys"])


def drawn(table, viewer, part="scene-ground"):
    return str(screen(table.game, table.state, viewer)[part].__html__())


def pushed(table, viewer, do, **arguments):
    """The fragments of the floor that a command sends."""
    before = screen(table.game, table.state, viewer)
    table.do(do, luck=0, **arguments)
    after = screen(table.game, table.state, viewer)
    return changed(before, {"scene-ground": after["scene-ground"]})


def with_posts(table):
    posts = [(x + 0.5, y + 0.5) for x in range(22, 40) for y in range(20)]
    table.do("add_walls", walls=[{"from": [x, y], "to": [x, y + 0.2]} for x, y in posts])
    return table


def test_numbers_are_short_and_chunks_wrap_round():
    assert written(1.0, -0.001, 2.506, 12000) == "1 0 2.51 12000"
    assert [chunk_of(cell) for cell in ((0, 0), (5, 2), (21, 18))] == [(0, 0), (1, 9), (1, 9)]


@GAMES
def test_a_plain_floor_asks_for_nothing_of_walls_or_fog(game):
    table = in_the_house(game, fog="off")
    assert "walls.css" in drawn(table, ANN)
    assert "fog" not in drawn(table, ANN)
    table.do("remove_walls", walls=["north", "door", "south"])
    assert not re.search("wall|fog", drawn(table, ANN) + drawn(table, GM))


@pytest.mark.parametrize("viewer", [GM, PUBLIC])
def test_a_push_carries_no_wall_that_is_far_from_the_change(viewer):
    table = with_posts(in_the_house(fog="off"))
    assert pushed(table, viewer, "place", who="ace", to=DOORWAY) == []
    (door,) = pushed(table, viewer, "door", wall="door", state="open")
    assert 'data-state="open"' in door.__html__()
    (chunk,) = pushed(table, viewer, "add_walls", walls=[{"from": [1, 1], "to": [2, 1]}])
    assert re.findall(r' d="([^"]+)"', chunk.__html__()) == ["M1 1 2 1"]


def test_exploring_pushes_only_the_floor_that_is_new():
    table = with_posts(in_the_house())
    sent = pushed(table, PUBLIC, "place", who="ace", to=DOORWAY)
    assert [one.id for one in sent] in ([], ["bright-0"])  # the same room, from another corner
    sent = "".join(one.__html__() for one in pushed(table, GM, "door", wall="door", state="open"))
    assert "patch-2-0" in sent
    assert "patch-0-1" not in sent
    assert "walls-in" not in sent


@GAMES
def test_only_the_gm_is_drawn_a_lock_or_a_secret_door(game):
    table = in_the_house(game)
    secret = {"from": [10, 0], "to": [10, 2], "kind": "secret"}
    table.do("add_walls", walls=[secret])
    table.do("door", wall="door", state="locked")
    for sign in ('data-kind="secret"', 'data-state="locked"'):
        assert sign in drawn(table, GM)
        assert sign not in drawn(table, ANN)


@GAMES
def test_one_out_of_sight_is_faded_where_it_was_and_marked_for_the_gm(game):
    table = in_the_house(game)
    table.do("add", **foe("Rat"))
    for to in (CORNER, BACK_ROOM):
        table.do("place", "rat", to=to)
    theirs, whole = (drawn(table, viewer, "scene-tokens") for viewer in (ANN, GM))
    assert re.search(r'is-last-seen.*"foe, last seen here" data-at="18.0 2.0"', theirs)
    assert re.search(r'is-unseen.*"foe, out of their sight" data-at="30.0 10.0"', whole)


def previewed(table, **wanted):
    seen = seen_table(table.game, table.state, ANN).perception
    page = action_preview(seen, runner.parse(table.game, wanted)).__html__()
    return json.loads(html.unescape(re.search("data-way='(.*?)'", page)[1]))


@GAMES
def test_a_preview_gives_the_way_or_says_that_there_is_none(game):
    table = in_the_house(game, fog="off")
    table.do("place", "ace", to=CORNER)
    shut = previewed(table, do="place", who="ace", to=[22, 2])
    assert shut == {"points": [], "problem": "Ace can find no way there."}
    table.do("door", wall="door", state="open")
    start, *corners, end = previewed(table, do="place", who="ace", to=[22, 2])["points"]
    assert (start, end) == (CORNER, [22, 2])
    assert corners
    assert all(9 <= y <= 11 for _, y in corners)


def test_the_gm_who_looks_as_they_do_gets_what_a_spectator_is_sent(either):  # noqa: F811
    build_house(either.gm.do)
    either.gm.do("show_scene", scene="house")
    either.gm.do("place", who="rat", to=BACK_ROOM)
    gm, tv = Tab.of(either.gm), Tab.watching(either.add_seat("TV", "spectator")).read()
    _version, _, theirs = gm.read("scene-view?players").partition("</div>")
    assert "scene-fog" in theirs
    assert theirs in tv
    assert 'data-at="30.0 10.0"' in gm.read("scene-view")
    assert 'data-at="30.0 10.0"' not in theirs
