"""A chase, in every game."""

import pytest

from combat.rules.games import GAMES
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.screens import screen

CHASE = {"quarry": "bart", "pursuer": "ada", "trait": "Loping"}
ROUND = {"trait": "Loping", "target": "bart", "against": "Loping"}
WIN, TIE, LOSS, SPURT, LEFT_BEHIND = "+000 0000", "0000 0000", "0000 +000", "+++0 0000", "0000 +++0"


@pytest.fixture(params=list(GAMES))
def table(request):
    skills = {"Loping": "Fair"}
    cast = (
        hero("Ada", seat="ann", skills=skills),
        hero("Bo", seat="bob"),
        foe("Bart", skills=skills),
    )
    table = Table(*cast, rules=request.param)
    table.do("start_chase", **CHASE)
    return table


def run(table, *rounds):
    for dice in rounds:
        number = table.view()["chase"]["round"]
        table.do("contest", "ada", **ROUND, chase_round=number, dice=dice, by=ANN)
    chase = table.view(WATCHER)["chase"]
    return chase["pursuer"]["space"], chase["quarry"]["space"], chase["outcome"]


def offered(table, viewer):
    return screen(table.game, table.state, viewer)["running"].parts


def test_the_pursuer_closes_in(table):
    assert run(table, TIE) == (0, 2, None)
    assert run(table, WIN, LOSS) == (1, 3, None)
    assert table.log(BOB)[-1] == "Bart is 2 ahead of Ada, and 3 from safety"
    assert run(table, WIN, SPURT) == (3, 3, "caught")
    assert table.log(BOB)[-1] == "Bart is caught by Ada"
    assert table.refuses("contest", "ada", **ROUND, chase_round=6).reason == "The chase is over."
    assert not offered(table, ANN)


def test_the_quarry_gets_away(table):
    assert run(table, LOSS, LEFT_BEHIND, LEFT_BEHIND) == (0, 6, "escaped")
    assert table.log(BOB)[-1] == "Bart escapes from Ada"
    table.do("start_chase", **CHASE, lead=1)
    assert run(table) == (0, 1, None)


@pytest.mark.parametrize(("rounds", "stays"), [(1, True), (3, False)])
def test_only_an_undecided_chase_waits_for_next_week(table, rounds, stays):
    table.do("open_session")
    run(table, *[LEFT_BEHIND] * (rounds - 1))
    table.do("close_session")
    assert bool(table.state.setting.chase) == stays


def test_a_round_is_rolled_once_and_only_by_its_runners(table):
    assert (len(offered(table, ANN)), len(offered(table, BOB))) == (1, 0)
    run(table, WIN)
    assert "at round 2" in table.refuses("contest", "ada", **ROUND, chase_round=1).reason
    assert "not the roll" in table.refuses("contest", "bo", **ROUND, chase_round=2, by=BOB).reason
    table.do("wound", "bart", level=table.game.ruleset.track.down_at)
    assert "Bart" in offered(table, ANN)[0].why_not


def test_it_goes_on_in_the_next_scene_until_a_runner_leaves(table):
    for scene in ("yard", "roofs"):
        table.do("add_scene", id=scene, name=scene)
        table.do("show_scene", scene=scene)
    assert run(table, WIN) == (1, 2, None)
    table.do("remove", "bart")
    table.do("add", **foe("Bart"))
    assert "chase" not in table.view()


def test_players_see_no_chase_with_a_hidden_runner(table):
    table.do("mark", "bart", hidden=True)
    heard = table.log(ANN)
    table.do("contest", "ada", **ROUND, chase_round=1, dice=WIN)
    assert "chase" not in table.view(ANN)
    assert (table.log(ANN), offered(table, ANN)) == (heard, ())
