import pytest

from combat.screens.diff import changed
from combat.screens.fragment import Fragment, Partial, Region, region, screen_of


class Row(Fragment):
    text: str = ""


class Card(Fragment):
    text: str = ""


class Panel(Fragment):
    title: str = ""
    head: Fragment | None = None
    rows: tuple[Fragment, ...] = ()


class Wrapper(Partial):
    row: Row


A, B, NEW_A, NEW_B = Row("a"), Row("b"), Row("a", "hurt"), Row("b", "dead")


def between(was, now):
    return changed(screen_of([was]), screen_of([now]))


def test_an_equal_screen_sends_nothing():
    assert between(Panel("p", rows=(A, B)), Panel("p", rows=(Row("a"), Row("b")))) == []


def test_only_what_is_new_or_changed_is_sent():
    assert changed(screen_of([A, B]), screen_of([A, NEW_B, Row("c")])) == [NEW_B, Row("c")]


def test_nested_fragments_are_sent_without_what_holds_them():
    was, now = Panel("p", head=A, rows=(Row("c"), B)), Panel("p", "", NEW_A, (Row("c"), NEW_B))
    assert between(region("r", was), region("r", now)) == [NEW_A, NEW_B]


@pytest.mark.parametrize(
    "now",
    [
        Panel("p", "Renamed", rows=(NEW_A, B)),
        Panel("p", rows=(B, A)),
        Panel("p", rows=(A,)),
        Panel("p", rows=(NEW_A, B, Row("c"))),
        Panel("p", rows=(NEW_A, Row("c"))),
        Panel("p", head=Row("c"), rows=(A, B)),
        Region("p", (A, B)),
    ],
    ids=["own field", "reordered", "shorter", "longer", "replaced", "appears", "another kind"],
)
def test_any_other_change_sends_the_holder_and_nothing_inside_it_twice(now):
    assert between(Panel("p", rows=(A, B)), now) == [now]


def test_another_kind_of_fragment_takes_the_place_of_the_one_with_its_id():
    assert between(region("r", A), region("r", Card("a"))) == [Card("a")]


def test_a_partial_has_no_id_so_the_fragment_round_it_is_sent():
    now = region("r", Wrapper(NEW_A))
    assert between(region("r", Wrapper(A)), now) == [now]
