"""A whisper reaches the player that it names, or nobody."""

import contextlib
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.refusal import Refusal
from tests.support.chat import HOST, ChatTable
from tests.support.rehearsal import BOB, foe, hero


@pytest.fixture(params=["deadlands", "toys"])
def table(request):
    cast = hero("Nell", seat="ann"), foe("Bart"), foe("Lurker", hidden=True, seat="ann")
    table = ChatTable(*cast, rules=request.param)
    table.seat("dave", "GM Dave")
    return table


def heard(table, text, by=BOB):
    """The seat that it reaches, and what they read."""
    (told,) = table.type(text, by)
    return told.seats and told.seats[1], told.event.text


def refused(table, text):
    with pytest.raises(Refusal) as raised:
        table.type(text, BOB)
    return raised.value.reason


def test_a_whisper_names_a_seat_or_a_character(table):
    starts = {
        "ann": ("/w Nell", '/w "Ann Lee"', "/w “ann lee”:", "/w Ann Lee", "/w ann,", "/w @Nell"),
        "host": ("/w GM", "/w gm:", "／w GM", "\u200b/ｗ ＧＭ：", f"/w {table.game.wording.gm}"),
        "dave": ("/w GM Dave:", '/w "GM Dave"'),
    }
    for seat, ways in starts.items():
        for start in ways:
            assert heard(table, f"{start} psst — “１”") == (seat, "psst — “１”"), start


def test_the_gms_title_is_nobody_elses(table):
    table.seat("sly", "gm")
    assert heard(table, "/w GM psst") == ("host", "psst")
    assert "for GM or for GM Dave" in refused(table, "/w GM Dave is cheating")
    assert heard(table, "/w GM: Dave is cheating") == ("host", "Dave is cheating")


def test_a_name_that_could_be_two_players_reaches_neither(table):
    table.seat("nell", "Nell")
    assert "could be Ann Lee or Nell" in refused(table, "/w Nell psst")
    table.seat("twin", "Ann\u200b Lee")
    assert "could be" in refused(table, "/w Ann Lee psst")


def test_a_name_is_not_cut_short_or_run_together(table):
    table.seat("al", "Al")
    table.seat("alan", "Alan")
    table.seat("other", "Ann")
    assert heard(table, "/w Al an idea") == ("al", "an idea")
    assert "for Ann Lee or for Ann" in refused(table, "/w Ann Le psst")
    assert refused(table, "/w Al-Karim psst").startswith("Nobody heard that.")


def test_a_whisper_that_cannot_be_sent_says_why(table):
    assert "Did you mean Nell?" in refused(table, "/w Nel psst")
    assert "has no player" in refused(table, "/w Bart psst")
    assert "Add the message" in refused(table, "/w Ann Lee")
    assert refused(table, "/w Lurker psst") == refused(table, "/w Zzyzx psst")
    assert heard(table, "/w Lurker psst", HOST) == ("ann", "psst")


def test_no_way_of_mistyping_the_command_is_said_aloud(table):
    slashes = ("/", "／", "\\", "＼", "//", "/ ", "|", ".", "!", "?", "7", "∕", "\u200b/", "", "(/")
    words = ("w", "W", "ц", "ς", "whisper", "wisper", "whisper to")
    lines = [f"{a}{b} {c} psst" for a, b, c in itertools.product(slashes, words, ("GM", "Nel"))]
    lines += ["w/ GM psst", "\\wGM psst", "\\q GM psst", "/ GM psst", "/gm psst", "!tell Nell psst"]
    lines += ["ok /w GM psst", "hello\n/w GM psst", "\\w Nobody psst", "\\secret Bart Strength"]
    for line in lines:
        with contextlib.suppress(Refusal):
            assert heard(table, line) == ("host", "psst"), line


def test_a_slash_and_a_w_are_never_said_aloud_whatever_follows(table):
    unseen = st.text("\u200b\u2060\ufeff\u00ad\u3164 ", max_size=2)

    @given(unseen, st.sampled_from("/／\\＼"), unseen, st.sampled_from("wWｗцЦ"), st.text())
    def say(before, slash, between, letter, rest):
        with contextlib.suppress(Refusal):
            assert table.read(f"{before}{slash}{between}{letter} {rest}", BOB).get("to")

    say()


def test_ordinary_talk_is_said(table):
    talk = (
        *("\\o/", "/", "and/or", "tea w/ milk", "b/w photo", "Well, Nell", "We go", "w domu"),
        *("...tell me", "*whispers* hello", "Tell Nell to run", "@GM a question", "7 wolves"),
        *("https://example.org/w page", "¯\\_(ツ)_/¯", "GM Dave is here", ":/ oh well", "50/50"),
    )
    for line in talk:
        assert heard(table, line) == (None, line)
    assert heard(table, "/say /w GM is how") == (None, "/w GM is how")
