"""Lengths as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.refusal import Malformed
from combat.rules.scenes.lengths import read_length


@pytest.mark.parametrize(
    ("typed", "yards"),
    [
        *(
            (typed, 6)
            for typed in ("6", "6.", " 6 YD. ", "6yards", "18 ft", "18’", "18-foot", "６")
        ),
        *((typed, 1.5) for typed in ("1,5", "1.5", "1½", "1 1/2 yd", "3/2", "1.500", "54″")),
        *((typed, 1.5) for typed in ("4' 6\"", "4'6", "4 ft, 6 in", "4 feet 6 inches", "4'6''")),
        ("5 feet", 5 / 3),
        ("2 m", 2.187227),
        ("150\u00a0cm", 1.640420),
        (".5", 0.5),
        ("0,125", 0.125),
        ("1 mile", 1760),
    ],
)
def test_a_length_is_read_in_yards(typed, yards):
    assert read_length(typed, "yards", "length") == pytest.approx(yards)


def test_a_bare_number_is_in_the_games_own_unit():
    assert [read_length(typed, "inches", "") for typed in ("6", "1 inch", "2 ft")] == [6, 1, 24]
    assert [read_length(typed, "paces", "") for typed in ("6", "1 pace", "2 paces")] == [6, 1, 2]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "How long is it?"),
        ("1,500", "Is “1,500” 1500 or 1.5?"),
        ("5 10", "Which is the length?"),
        ("5-10 ft", "Which is the length?"),
        ("1.2.3", "Which is the length?"),
        ("5 ft 6", "Which is the length?"),
        ("3 squares", "How long is that in yards?"),
        ("10x5", "is not a length"),
        ("six", "is not a length"),
        ("-6", "is not a length"),
        ("1/0", "is not a length"),
        ("0 ft", "more than nothing"),
    ],
)
def test_what_is_unclear_gets_a_question(typed, said):
    with pytest.raises(Malformed) as raised:
        read_length(typed, "yards", "length")
    assert said in raised.value.reason
    assert raised.value.field == "length"


@given(st.text("0123456789 .,/'\"-½²ftmyde", max_size=12) | st.text(max_size=12))
def test_any_text_is_a_length_or_is_refused(typed):
    with suppress(Malformed):
        assert read_length(typed, "yards", "length") > 0
