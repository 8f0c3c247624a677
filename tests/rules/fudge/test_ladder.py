import pytest

from combat.rules.deadlands.ruleset import LADDER

WORDS = "Abysmal,Terrible,Poor,Mediocre,Fair,Good,Great,Superb,Amazing,Legendary,Beyond Legendary"


@pytest.mark.parametrize(("level", "word"), list(enumerate(WORDS.split(","), -4)))
def test_each_level_has_its_word(level, word):
    assert (LADDER.word(level), LADDER.level(word)) == (word, level)


def test_a_result_past_either_end_keeps_its_number():
    assert (LADDER.word(-6), LADDER.word(7)) == ("Abysmal −2", "Beyond Legendary +1")


@pytest.mark.parametrize("written", ["great", " GREAT ", "+2", 2, 2.0, "Great (+2)"])
def test_a_level_is_read_as_people_write_it(written):
    assert LADDER.level(written) == 2


@pytest.mark.parametrize("written", ["", "Grate", "Great (+3)", 7, 1.5, None, True])
def test_anything_else_is_answered_with_the_levels(written):
    with pytest.raises(ValueError, match=r"is not a level\. Use Abysmal, "):
        LADDER.level(written)
