import pytest

from combat.rules.deadlands.health.wind import scratches_for
from tests.support.rehearsal import Table, hero

AMOUNTS = {"1d4": 1, "2d6": 2, "1d8": 2, "2d6+1": 3, "6": 1, "7": 2, "d8": 2, "2D6 + 1": 3, "4": 1}


@pytest.mark.parametrize(
    ("amount", "scratches"), [*AMOUNTS.items(), ("1d8-2", 1), ("1d6+1d4", 2), ("2d6 Wind", 2)]
)
def test_wind_is_one_scratch_for_each_six_in_the_most_it_could_be(amount, scratches):
    assert scratches_for(amount) == scratches


@pytest.mark.parametrize(
    "amount", ["2x6", "1000d6", "d", "0d6", "2d0", "-3", "0", "1.5", "2d6+", ""]
)
def test_anything_else_is_refused_beside_its_field(amount):
    assert Table(hero("Doc")).refuses("wind", "doc", amount=amount).field == "amount"


def test_wind_overflows_like_any_scratch_even_to_death():
    table = Table(hero("Doc"))
    table.do("wind", "doc", amount="7d6")
    assert table.wounds("doc") == {"scratch": 4, "hurt": 2, "very_hurt": 1}
    table.do("wind", "doc", amount="9d6")
    assert table["doc"]["status"] == "dead"


def test_wind_that_comes_with_real_damage_is_ignored():
    table = Table(hero("Ada"), hero("Doc"))
    table.do("damage", targets=["ada"], level="Fair", wind="2d6")
    table.do("damage", targets=["doc"], wind="2d6")
    assert (table.wounds("ada"), table.wounds("doc")) == ({"hurt": 1}, {"scratch": 2})
