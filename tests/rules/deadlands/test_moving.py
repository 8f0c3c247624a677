import pytest

from tests.support.rehearsal import ANN, Table, foe, hero


def on_the_mat(yards_apart):
    ada = hero("Ada", seat="ann", weapons=[{"name": "Revolver", "state": "drawn", "range": 10}])
    table = Table(ada, foe("Bart")).deal("AS KS")
    table.do("lay_mat", width=60, height=30)
    table.do("place", "ada", to=[1, 1])
    table.do("place", "bart", to=[1 + yards_apart, 1])
    return table


def snap(**terms):
    return {"weapon": "Revolver", "mode": "snap", "targets": ["bart"], "by": ANN, **terms}


def test_a_move_carries_the_token_no_further_than_the_pace():
    table = on_the_mat(20)
    assert table.game.turns.reach(table.state, "ada") == 8
    assert "can move 8" in table.refuses("move", "ada", to=[10, 1], by=ANN).reason
    table.do("move", "ada", to=[4, 5], by=ANN)
    assert (table["ada"]["at"], table.log()[-1]) == ([4, 5], "Ada moves 5 yards")
    assert table.game.turns.reach(table.state, "ada") is None


@pytest.mark.parametrize(
    ("yards", "against"), [(2, -1), (2.1, 0), (10, 0), (10.1, 1), (20, 1), (20.1, 2), (40, 2)]
)
def test_the_mat_gives_the_range_band(yards, against):
    table = on_the_mat(yards)
    table.do("shoot", "ada", **snap(), dice="0000")
    assert table.rolls[0].against == against


def test_beyond_long_range_there_is_no_shot_unless_a_band_is_picked():
    table = on_the_mat(41)
    assert "reaches 40" in table.refuses("shoot", "ada", **snap()).reason
    (told,) = table.do("shoot", "ada", **snap(range="long"), dice="0000")
    assert "long range (41.0 yards)" in told.event.line(table.game.ruleset.ladder).detail
