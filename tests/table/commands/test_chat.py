"""Whispers and slash commands."""

import re

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests.support.party import Tab, refusal, story

WORDS = "Ace Rat Bob GM Strength Great vs against Fair 4dF dF 2d6 0dF 99dF d0"
WORDS += ' + - − 1 999 = +0-- : , # ( "'
SLASHES = st.builds(
    lambda word, glue, rest: word + glue + glue.join(rest),
    st.sampled_from(["/roll", "/r", "/secret", "/w", "/WHISPER", "/", "/x"]),
    st.sampled_from([" ", " ", "", "\n", "\u00a0"]),
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=6),
)


@pytest.mark.parametrize(
    ("text", "start", "result"),
    [
        ("/roll 4dF+1 = -2", "Ann rolls 4dF", -1),
        ("/r =0", "Ann rolls 4dF", 0),
        ("/roll Great -1 = ++00", "Ann rolls Great", 3),
        ("/roll strength = 1", "Ace rolls Strength", 1),
        ("/ROLL Ace Strength +2 vs Good = -1", "Ace rolls Strength", 1),
        ("/roll4dF=2", "Ann rolls 4dF", 2),
    ],
)
def test_roll_takes_plain_dice_a_level_or_a_trait(either, text, start, result):
    either.gm.do("set_options", options={"typed_dice": True})
    assert [roll["result"] for roll in either.ann.do("say", text=text)["rolls"]] == [result]
    assert story(either.bob)[-1].startswith(start)


@pytest.mark.parametrize(
    "text",
    [
        "/roll Strenth",
        "/roll 1000dF",
        "/roll Great vs Fair",
        "/secret 4dF",
        "/dance",
        "/w Nobody hi",
    ],
)
def test_a_slash_that_cannot_be_done_is_refused_and_not_said(party, text):
    assert refusal(party.ann, "say", text=text).endswith(".")


@pytest.mark.parametrize("text", ["/w Bob", "/w@Bob I cheat", "/w: Bob I cheat", "/wBob I cheat"])
def test_a_mistyped_whisper_is_never_said_aloud(party, text):
    refusal(party.ann, "say", text=text)


def test_a_player_cannot_roll_for_someone_elses_character(party):
    assert refusal(party.ann, "say", text="/roll Bo Strength") == "Bo is not your character."


def test_the_check_command_takes_any_skill_as_it_is_written(either):
    (roll,) = either.ann.do("check", who="ace", trait="Strenth", difficulty="Fair")["rolls"]
    assert roll["trait"] == "Strenth"


def test_ordinary_dice_give_their_total_and_show_their_faces(either):
    (roll,) = either.ann.do("say", text="/r 3d6+1 <b>loot")["rolls"]
    assert story(either.bob)[-1] == f"Ann rolls 3d6+1 “<b>loot”: {roll['result']}"
    page = Tab.of(either.bob).read()
    assert sum(map(int, re.findall(r'title="d6">(\d)<', page))) + 1 == roll["result"]
    assert "<b>loot" not in page


@pytest.mark.parametrize("start", ["/w Bob", "/whisper bob:", "/W BOB,"])
def test_a_whisper_reaches_its_two_seats_and_no_other(party, start):
    party.ann.do("say", text=f"{start} I cheat")
    heard = [story(seat)[-1] for seat in (party.ann, party.bob)]
    assert heard == ["Ann whispers to Bob: I cheat"] * 2
    assert "I cheat" not in str(story(party.gm))


def test_the_gm_is_whispered_to_as_gm_in_either_game(either):
    either.ann.do("say", text="/w gm I pocket the key")
    assert story(either.gm)[-1].endswith("I pocket the key")


def test_a_roll_typed_into_a_whisper_is_not_made_in_public(party):
    assert "cannot be whispered" in refusal(party.ann, "say", text="/roll", to=party.gm.id)


def test_any_slash_is_done_or_refused_with_a_sentence(either):
    either.gm.do("set_options", options={"typed_dice": True})

    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    @given(SLASHES, st.sampled_from(["gm", "ann"]))
    @example("/roll " + "+1 vs " * 300, "ann")
    @example("/w " + "a " * 990, "ann")
    def say(text, sender):
        response = getattr(either, sender).send({"do": "say", "text": text})
        assert response.status_code < 500
        assert response.is_success or response.json()["error"].endswith(".")

    say()
