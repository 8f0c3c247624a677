"""The third side, which joins a fight only when the GM says so."""

import pytest

from combat.rules.engine.sides import enemies, sides_standing
from combat.rules.refusal import Forbidden
from tests.support.rehearsal import ANN, Table, foe, hero


def bystander(name, **sheet):
    return hero(name, side="bystanders", **sheet)


@pytest.fixture(params=["deadlands", "toys"])
def table(request):
    cast = hero("Ada", seat="ann"), foe("Bart"), bystander("Sheriff", notes="Takes bribes")
    return Table(*cast, rules=request.param)


def fighters(table):
    return set(table.state.fight.members)


def enemies_of(table, who):
    return [one.id for one in enemies(table.state, table.state.combatants[who])]


def test_a_bystander_is_in_a_fight_only_when_the_gm_says_so(table):
    table.do("start", luck=1)
    table.do("add", luck=1, **bystander("Barkeep"))
    assert fighters(table) == {"ada", "bart"}
    table.do("join_fight", "sheriff", luck=1)
    assert fighters(table) == {"ada", "bart", "sheriff"}


def test_one_who_is_named_at_the_start_stands_against_the_foes_and_decides_nothing(table):
    table.do("start", combatants=["ada", "bart", "sheriff"], luck=1)
    assert [enemies_of(table, who) for who in ("ada", "bart", "sheriff")] == [
        *(["bart"], ["ada"], ["bart"])
    ]
    table.do("wound", "bart", level="dead", luck=1)
    assert sides_standing(table.state) == {"heroes"}


def test_a_foe_who_becomes_a_bystander_leaves_the_fight(table):
    table.do("start", luck=1)
    table.do("edit", "bart", sheet={"side": "bystanders"}, luck=1)
    assert fighters(table) == {"ada"}


def test_clearing_the_foes_leaves_the_bystanders(table):
    table.do("wound", "sheriff", level="dead")
    table.do("clear_fallen", standing=True)
    assert list(table.state.combatants) == ["ada", "sheriff"]


def test_players_neither_read_nor_add_nor_claim_one(table):
    table.do("add", **bystander("Snitch", hidden=True))
    assert "Sheriff" in table.shown_to(ANN)
    assert not any(secret in table.shown_to(ANN) for secret in ("bribes", "Snitch"))
    assert isinstance(table.refuses("add", by=ANN, **bystander("Pal")), Forbidden)
    assert "not free" in table.refuses("claim", "sheriff", by=ANN).reason
