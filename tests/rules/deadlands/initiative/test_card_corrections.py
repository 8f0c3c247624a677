"""A corrected card costs nobody a turn, and gives nobody two."""

from hypothesis import given
from hypothesis import strategies as st

from tests.support.rehearsal import Table, hero

CAST = ("ada", "bo", "cy", "di")


def dealt():
    return Table(*(hero(who.title()) for who in CAST)).deal("JS 9S 7S 5S")


def test_someone_waiting_whose_new_card_has_been_passed_acts_next():
    table = dealt()
    table.end_turns("ada")
    table.do("set_card", "di", card="AS")
    assert table.log()[-1].endswith("so the turn comes next")
    table.end_turns("bo", "di", "cy")
    assert table.round == 2
    table.end_turns("di", "ada", "bo", "cy")


def test_holders_stay_passed_when_the_round_goes_back_for_someone():
    table = dealt()
    table.do("hold", "ada")
    table.do("set_card", "di", card="AS")
    table.end_turns("bo")
    table.do("hold", "di")
    table.end_turns("cy")
    assert table.round == 2


@given(
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from(CAST)), max_size=5),
    st.permutations(["RJ", "AH", "10H", "8H", "6H", "2H", "BJ"]),
)
def test_everyone_acts_once_whatever_is_corrected(corrections, cards):
    table, acted = dealt(), []
    while table.round == 1:
        for (turn, who), card in zip(corrections, cards, strict=False):
            if turn == len(acted):
                table.do("set_card", who, card=card)
        acted.append(table.current)
        table.do("end_turn", table.current)
    assert sorted(acted) == list(CAST)
