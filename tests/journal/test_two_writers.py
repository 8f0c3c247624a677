"""Two people type in one page at once."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat import models
from combat.table.journal.merging import merged
from tests.support.journal import autosave, texts


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("Rope", "Rope\nOil", "Rope\nLamp", "Rope\nOil\nLamp"),
        ("", "Rope", "Lamp", "Rope Lamp"),
        ("the cat sat", "the dog sat", "the cot sat", "the dog cot sat"),
        ("one two three", "one", "one two and three", "one and"),
        ("Rope", "Rope, oil", "Rope, oil", "Rope, oil"),
        ("[[page:a]]", "[[page:b]]", "[[scene:a]]", "[[page:b]][[scene:a]]"),
        ("My wor", "My wor\nTheirs", "My words", "My words\nTheirs"),
        ("Mine", "Mine\nTheirs", "Mine too", "Mine too\nTheirs"),
        ("Rope\n", "Rope\nOil\n", "Rope\nLamp", "Rope\nOil\nLamp"),
    ],
)
def test_worked_examples(base, theirs, mine, both):
    assert merged(base, theirs, mine).strip() == both


@given(st.data())
def test_every_word_that_either_added_or_both_kept_is_there_once(data):
    base = [f"w{n}" for n in range(data.draw(st.integers(0, 12)))]

    def edited(mark):
        words = [word for word in base if data.draw(st.integers(0, 3))]
        for number in range(data.draw(st.integers(0, 4))):
            words.insert(data.draw(st.integers(0, len(words))), f"{mark}{number}")
        return words

    theirs, mine = edited("t"), edited("m")
    result = merged(*(" ".join(words) for words in (base, theirs, mine))).split()
    wanted = {*theirs, *mine} - {*base} | {*theirs} & {*mine}
    assert sorted(word for word in result if word in wanted) == sorted(wanted)


def test_saves_are_merged_once_each_and_leave_nothing_in_the_log(party):
    ann, bob, entries = party.ann, party.bob, models.Event.objects.count()
    autosave(ann, "_party", "", "Rope")
    autosave(bob, "_party", "Rope", "Rope\nOi", key="lost")
    autosave(ann, "_party", "Rope", "To buy:\nRope")
    autosave(ann, "_party", "To buy:\nRope\nOi", "To buy:\nRope\nOil")
    again = autosave(bob, "_party", "Rope", "Rope\nOi", key="lost")
    assert [again.json()["text"]] == texts(ann) == ["To buy:\nRope\nOil"]
    assert models.Event.objects.count() == entries


def test_a_save_is_taken_once_however_much_its_seat_has_typed_elsewhere_since(party):
    ann, text = party.ann, "Rope"
    autosave(ann, "_party", "", text, key="laptop-1")
    for number in range(3):
        autosave(ann, "_party", text, text := f"{text} {number}", key=f"phone-{number}")
    autosave(ann, "_party", "", "Rope", key="laptop-1")
    assert texts(ann) == ["Rope 0 1 2"]
