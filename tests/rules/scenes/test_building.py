"""Building one scene: its scale, grid, size, picture, kind, obstacles and notes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.engine.viewer import GM
from tests.support.rehearsal import ANN, WATCHER, Table, foe, hero


def street(rules="deadlands"):
    """40 by 20, with one of everything on it."""
    table = Table(hero("Ada", seat="ann"), foe("Bart"), rules=rules)
    table.do("add_scene", id="street", name="Street", width=40, height=20, picture="dust")
    table.do("add_scene", id="barn", name="Barn", width=10, height=10)
    table.do("show_scene", scene="street")
    table.do("place", "ada", to=[4, 6])
    table.do("place", "bart", to=[36, 18])
    table.do("set_scene", entrance=[2, 16], grid={"size": 4, "corner": [1, 2]})
    table.do("add_label", text="Loose board", at=[30, 14])
    table.do("add_obstacle", label="Wagon", x=24, y=12, width=6, height=2)
    return table


def spots(table):
    """Where everything is, as shares of the floor's width."""
    scene, (wagon,) = table.state.scene, table.state.scene.obstacles
    numbers = [*table["ada"]["at"], *table["bart"]["at"], *scene.entrance, *scene.labels[0].at]
    numbers += [wagon.x, wagon.y, wagon.width, wagon.height, scene.height]
    return [number / scene.width for number in (*numbers, scene.grid.size, *scene.grid.corner)]


def size(table):
    return table.state.scene.width, table.state.scene.height


def what_undo_restores(table):
    return table.state.setting, table.state.combatants


@pytest.mark.parametrize(("rules", "width"), [("deadlands", 24), ("toys", 864)])
def test_a_quarter_of_the_picture_is_eighteen_feet(rules, width):
    table = street(rules)
    for _ in range(2):  # the same again changes nothing
        table.do("rescale_scene", share=0.25, length="18 ft")
        assert size(table) == (width, width / 2)
        assert table["ada"]["at"] == pytest.approx([width / 10, width * 0.15])


@given(st.lists(st.floats(10, 1999).map(lambda width: f"{width:.2f}"), min_size=1, max_size=3))
def test_any_scale_keeps_everything_on_its_spot_and_is_undone_exactly(widths):
    table = street()
    before, was = spots(table), what_undo_restores(table)
    for width in widths:
        table.do("rescale_scene", length=width)
        assert size(table)[0] == float(width)
        assert spots(table) == pytest.approx(before, abs=5e-4)
    for _ in widths:
        if what_undo_restores(table) != was:
            table.do("undo")
    assert what_undo_restores(table) == was


@pytest.mark.parametrize(
    ("length", "said"),
    [("1", "4 by 2 yards, which is too small"), ("600", "2400 by 1200 yards, which is too large")],
)
def test_a_scale_past_the_limits_is_refused_with_the_cause(length, said):
    refusal = street().refuses("rescale_scene", share=0.25, length=length)
    assert said in refusal.reason
    assert refusal.field == "length"


def test_a_plain_floor_can_be_rescaled_in_private_and_a_backdrop_says_why_not():
    table = street()
    table.do("rescale_scene", scene="barn", share=0.5, length="10")
    barn = table.state.offstage.get("barn").scene
    assert (barn.width, barn.height, barn.grid.size, size(table)) == (20, 20, None, (40, 20))
    table.do("reshape_scene", has_floor=False)
    assert "Give it a floor first" in table.refuses("rescale_scene", length="9").reason


def test_a_grid_and_the_scale_that_it_sets_are_one_undo():
    table = street()
    was = what_undo_restores(table)
    table.do("line_up_grid", across=16, offset=[0.5, 0.25], square="15 ft", snap=True)
    grid = table.state.scene.grid
    assert (size(table), grid.size, grid.corner, grid.snap) == ((80, 40), 5, (2.5, 1.25), True)
    assert table["ada"]["at"] == [8, 12]
    table.do("undo")
    assert what_undo_restores(table) == was


def test_a_grid_alone_leaves_the_scale():
    table = street()
    table.do("line_up_grid", across=16, shown=False)
    grid = table.state.scene.grid
    assert (size(table), grid.size, grid.corner, grid.shown) == ((40, 20), 2.5, (1, 2), False)
    assert "Say how long a square is" in table.refuses("line_up_grid", across=500).reason


def test_a_picture_of_another_shape_says_what_it_moves_and_deletes_nothing():
    table = street()
    change = {"picture": "creek", "shape": 0.25}
    upset = table.preview("reshape_scene", **change).note
    assert upset == (
        "The picture has another shape, which makes the floor 40 by 10 yards. "
        "Moved in to the nearest edge: Bart; the entrance. "
        "Kept, but beyond the edge: 1 obstacle and 1 label."
    )
    refusal = table.refuses("reshape_scene", agreed="", **change)
    assert (refusal.reason, refusal.field) == (upset, "agreed")
    was = table.state.scene
    (told,) = table.do("reshape_scene", agreed=upset, **change)
    assert (told.seen_by(GM).upset, told.seen_by(ANN).upset) == (upset, "")
    now = table.state.scene
    assert (table["ada"]["at"], table["bart"]["at"], now.entrance) == ([4, 6], [36, 10], (2, 10))
    assert (now.obstacles, now.labels) == (was.obstacles, was.labels)


def test_a_panorama_widens_the_floor_until_it_is_high_enough():
    table = street()
    table.do("reshape_scene", picture="range", shape=0.05)
    assert size(table) == (80, 4)


def test_a_larger_floor_moves_nothing_and_asks_nothing():
    table = street()
    table.do("reshape_scene", width="180 ft", height="30", picture="", agreed="")
    assert (size(table), table["bart"]["at"]) == ((60, 30), [36, 18])


@pytest.mark.parametrize("back", [{"do": "reshape_scene", "has_floor": True}, {"do": "lay_mat"}])
def test_a_backdrop_keeps_everyones_place_through_a_visit_elsewhere(back):
    table = street()
    assert "2 tokens" in table.preview("reshape_scene", has_floor=False).note
    table.do("reshape_scene", has_floor=False)
    assert table["ada"]["at"] is table["bart"]["at"] is None
    table.do("show_scene", scene="barn")
    table.do("show_scene", scene="street")
    table.do("add", **foe("Cy"))
    note = table.preview("reshape_scene", has_floor=True).note
    assert note == "Given a new place on the floor: Cy."
    table.do(back["do"], **{name: back[name] for name in back if name != "do"})
    assert (table["ada"]["at"], table["bart"]["at"]) == ([4, 6], [36, 18])
    assert table["cy"]["at"]


def test_a_copy_of_a_backdrop_keeps_its_casts_places():
    table = street()
    table.do("reshape_scene", has_floor=False)
    table.do("copy_scene", scene="street", id="again")
    table.do("reshape_scene", scene="again", has_floor=True)
    assert [one.at for one in table.state.offstage.get("again").cast.values()] == [(36, 18)]


def test_an_obstacle_is_changed_only_in_what_is_named():
    table = street()
    table.do("change_obstacle", obstacle=1, shape="round", width=3)
    table.do("change_obstacle", obstacle=1, label="", x=1)
    expected = {"id": 1, "label": "", "shape": "round", "x": 1, "y": 12, "width": 3, "height": 2}
    assert vars(table.state.scene.obstacles[0]) == expected | {"kind": "scenery"}
    assert table.refuses("change_obstacle", obstacle=1, x=41).reason == "That is off the floor."


@pytest.mark.parametrize(
    ("choice", "notes"), [("both", "Dusk\nA dog barks\nRain"), ("mine", "Dusk\nRain")]
)
def test_two_tabs_do_not_lose_each_others_notes_unasked(choice, notes):
    table = street()
    table.do("set_scene", notes="Dusk")
    opened = {"baseline": {"notes": "Dusk"}}
    table.do("describe_scene", words={"notes": "Dusk\nA dog barks"}, **opened)
    table.do("describe_scene", words={"name": "Main Street"}, **opened)
    clash = table.refuses("describe_scene", words={"notes": "Dusk\nRain"}, **opened)
    assert "“A dog barks”" in clash.reason
    settled = {clash.field.removeprefix("clash."): choice}
    table.do("describe_scene", words={"notes": "Dusk\nRain"}, settled=settled, **opened)
    assert (table.state.scene.name, table.state.scene.notes) == ("Main Street", notes)
    again = table.refuses("describe_scene", words={"notes": "Snow"}, settled=settled, **opened)
    assert again.field.startswith("clash.")


def test_notes_labels_and_the_entrance_change_nothing_that_a_player_is_sent():
    table = street()
    before, log, version = (
        [table.shown_to(seat) for seat in (ANN, WATCHER)],
        table.log(),
        table.version,
    )
    table.do("describe_scene", words={"notes": "The well is poisoned"})
    table.do("add_label", text="Trapdoor", at=[3, 3])
    table.do("change_label", label=1, text="Gold", at=[9, 9])
    table.do("set_scene", entrance=[7, 7])
    table.version = version
    assert [table.shown_to(seat) for seat in (ANN, WATCHER)] == before
    assert table.log() == log
    assert "The well is poisoned" in table.shown_to(GM)
