import pytest

from combat.rules.chance import Script
from combat.rules.refusal import Malformed
from tests.support.rehearsal import Table, foe, hero


def test_sessions_are_counted_and_open_one_at_a_time():
    table = Table()
    assert "No play session" in table.refuses("close_session").reason
    for do in ("open_session", "close_session", "open_session"):
        table.do(do)
    assert table.view()["session"] == 2
    assert "already open" in table.refuses("open_session").reason


def test_setting_one_option_leaves_the_others():
    table = Table(auto_deal=True)
    table.do("set_options", options={"deal_every": 1})
    assert [table.view()["options"][name] for name in ("auto_deal", "deal_every")] == [True, 1]
    assert table.refuses("set_options", options={"deal_every": 0}).field == "options.deal_every"


@pytest.mark.parametrize("seconds", [0, -5, 1.5, "soon", 10**12])
def test_time_passes_only_forward_and_within_reason(seconds):
    assert Table().refuses("pass_time", seconds=seconds).field == "seconds"


def test_undo_brings_back_deck_turn_wounds_and_clock_together_and_passes_over_chat():
    table = Table(hero("Ada"), foe("Bart")).deal("AS KS")
    table.do("wind", "ada", amount="2d6")
    table.do("hold", "ada")
    before = table.state
    table.do("end_fight")
    table.do("pass_time", seconds=7 * 86_400)
    table.do("say", text="Oops")
    table.do("undo")
    table.do("undo")
    assert table.state == before


def test_undo_is_refused_if_something_else_has_happened_or_nothing_has():
    table = Table(hero("Ada"))
    added = table.version
    table.do("wound", "ada", level="hurt")
    assert table.refuses("undo", event=added).field == "event"
    table.do("undo")
    table.do("undo", event=added)
    assert table.refuses("undo").reason == "There is nothing to undo."


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({}, "needs “do”"),
        ({"do": "dance"}, "no command “dance”"),
        ({"do": "remove"}, "Who is needed"),
        ({"do": "deal", "cards": "AS"}, "Cards is not something that the table knows"),
        ({"do": "deal", "dice": "++++"}, "Dice is not something that the table knows"),
    ],
)
def test_a_malformed_command_gets_a_sentence(command, words):
    with pytest.raises(Malformed, match=words):
        Table().send(command, Script())
