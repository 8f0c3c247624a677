import pytest

from tests.support.rehearsal import ANN, BOB, Table, hero

SPARK = {"name": "Spark", "level": "Good", "hand": "Two pair", "wind": "1d8", "effect": "Bang"}


def cast(**script):
    table = Table(hero("Doc", seat="ann", hexes=[SPARK]))
    table.do("cast", "doc", hex="Spark", by=ANN, **script)
    return table


def casting(table, viewer):
    return next(event for event in table.events(viewer) if event.kind == "deadlands.hex_cast")


@pytest.mark.parametrize(
    ("cards", "hand", "works"),
    [
        ("KS KH 4D 7C 9S", "Pair, Kings", False),
        ("KS KH 4D 4C 9S", "Two pair, Kings and 4s", True),
        ("KS KH 4D RJ 9S", "Three of a kind, Kings", True),
    ],
)
def test_a_hex_works_on_its_least_hand_or_better(cards, hand, works):
    event = casting(cast(dice="-000", cards=cards), BOB)
    assert (str(event.hand or ""), event.works, event.effect) == (hand, works, "Bang" * works)


def test_the_draw_is_the_casters_and_the_marshals_to_see():
    table = cast(dice="+000", cards="KS KH 4D 4C 9S 2H 3H")
    assert len(casting(table, ANN).cards) == 7
    assert "'9S'" not in table.shown_to(BOB)


@pytest.mark.parametrize(
    ("script", "is_backlash"),
    [
        ({"dice": "----"}, True),
        ({"dice": "-000", "cards": "BJ KH 4D 4C 9S"}, True),
        ({"dice": "-000", "cards": "RJ KH 4D 4C 9S"}, False),
        ({"dice": "--00"}, False),
    ],
)
def test_wind_is_always_paid_and_backlash_is_flagged_to_the_marshal_alone(script, is_backlash):
    table = cast(**script)
    assert table.wounds("doc") == {"scratch": 2}
    assert any("backlash" in line for line in table.log()) == is_backlash
    assert not any("backlash" in line for line in table.log(ANN))


def test_hexes_have_no_default():
    assert "knows no hex" in Table(hero("Doc")).refuses("cast", "doc", hex="Spark").reason
