from hypothesis import given
from hypothesis import strategies as st

from combat.rules.engine import reversals
from tests.support.rehearsal import Table


def with_obstacles(count):
    table = Table()
    table.do("lay_mat")
    for number in range(count):
        table.do("add_obstacle", label=f"Crate {number}", x=number % 40, y=1, width=1, height=1)
    return table


def test_moving_one_obstacle_records_that_one_alone():
    table = with_obstacles(100)
    before = table.state
    table.do("move_obstacle", obstacle=8, x=3, y=4)
    row = {"id": 8, "label": "Crate 7", "shape": "box", "x": 7, "y": 1, "width": 1, "height": 1}
    row["kind"] = "scenery"
    assert reversals.reversal(before, table.state) == {
        "scene_rows": {"s1": {"obstacles": {"8": {"index": 7, "row": row}}}}
    }


@given(st.lists(st.tuples(st.sampled_from(["add", "move", "remove"]), st.integers(0, 9))))
def test_undo_brings_back_every_obstacle_in_its_order(steps):
    table, states = with_obstacles(4), []
    for do, number in steps:
        states.append(table.state)
        obstacles = table.state.setting.mat.obstacles
        if do == "add" or not obstacles:
            table.do("add_obstacle", x=number, y=2, width=1, height=1)
        else:
            place = {"x": number, "y": len(states) % 30} if do == "move" else {}
            table.do(f"{do}_obstacle", obstacle=obstacles[number % len(obstacles)].id, **place)
    for state in reversed(states):
        table.do("undo")
        assert table.state == state
