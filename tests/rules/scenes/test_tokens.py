"""Moves of nothing, moving several, and the lock."""

import pytest

from combat.rules.refusal import Forbidden, Refusal
from tests.rules.toys.playroom import Playroom, foe, toy
from tests.support import rehearsal
from tests.support.rehearsal import ANN


def toys():
    table = Playroom(toy("Ada", seat="ann"), foe("Bart")).do("lay_mat")
    return table.do("place", "ada", to=[5, 5]).do("place", "bart", to=[9, 5])


def deadlands():
    table = rehearsal.Table(rehearsal.hero("Ada", seat="ann"), rehearsal.foe("Bart"))
    table.do("lay_mat")
    table.do("place", "ada", to=[5, 5])
    table.do("place", "bart", to=[9, 5])
    return table


@pytest.fixture(params=[toys, deadlands])
def fight(request):
    """It is Ada's turn."""
    table = request.param()
    return table.do("start") if request.param is toys else table.deal("AS KS")


def places(table):
    return {who: one.at for who, one in table.state.combatants.items()}


@pytest.mark.parametrize("to", [[5, 5], [5.03, 5.01]])
def test_a_move_of_nothing_changes_nothing_and_says_nothing(fight, to):
    before, fight.told = fight.state, []
    fight.do("move", "ada", to=to, by=ANN)
    assert (fight.state, fight.log()) == (before, [])
    fight.do("move", "ada", to=[5.1, 5], by=ANN)
    assert fight.log()[-1].startswith("Ada moves 0.1 ")


def test_a_move_of_nothing_keeps_a_repair_and_may_still_end_the_turn():
    table = toys().wound("bart", "light").do("place", "bart", to=[6, 5])
    table.do("start").repair("ada", "bart", "light")
    work = table.state.fight.work
    assert "ada" in work
    table.do("move", "ada", to=[5, 5], end_turn=True)
    assert (table.state.fight.work, table.state.fight.current) == (work, "bart")


def test_the_lock_stops_a_players_token_and_not_the_gms_hand(fight):
    with pytest.raises(Forbidden):
        fight.do("lock_moves", by=ANN)
    fight.do("lock_moves")
    with pytest.raises(Refusal, match="has locked the players' moves"):
        fight.do("move", "ada", to=[6, 5], by=ANN)
    fight.do("move", "ada", to=[6, 5])
    fight.do("end_fight")
    with pytest.raises(Refusal, match="has locked the players' moves"):
        fight.do("place", "ada", to=[7, 5], by=ANN)
    fight.do("undo")
    fight.do("undo")
    fight.do("undo")
    fight.do("move", "ada", to=[7, 5], by=ANN)
    assert places(fight)["ada"] == (7, 5)


def test_several_move_together_for_one_undo_or_not_at_all(fight):
    before = places(fight)
    with pytest.raises(Refusal, match="off the floor"):
        fight.do("place_several", cast=["bart", "ada"], offset=[-6, 0])
    fight.do("place_several", cast=["bart", "ada", "ada"], offset=[-1, 2.5])
    assert places(fight) == {"ada": (4, 7.5), "bart": (8, 7.5)}
    fight.do("undo")
    assert places(fight) == before


@pytest.mark.parametrize(("cast", "heard"), [(["ada", "bart"], 1), (["bart"], 0)])
def test_players_are_not_told_that_the_hidden_moved_too(cast, heard):
    table = toys().do("mark", "bart", hidden=True)
    table.do("place_several", cast=cast, offset=[1, 1])
    assert table.log(ANN) == ["GM places 1 token"] * heard
    assert table.log()[-1].startswith(f"GM places {len(cast)} token")
