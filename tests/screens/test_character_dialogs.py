"""Who may open the dialogs about a character, and what each seat finds in them."""

import html
import json
import re
from itertools import product

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.refusal import Forbidden, Refusal
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.screens import ask_for

BOTH_GAMES = pytest.mark.parametrize("rules", ["deadlands", "toys"])


def seated(rules):
    ada = hero("Ada", seat="ann", notes="Tall", private_notes="Owes money")
    bart = foe("Bart", skills={"Skulk": "Great"}, notes="Limps")
    return Table(ada, bart, foe("Lurker", hidden=True, skills={"Pounce": "Good"}), rules=rules)


def dialog(table, viewer, name, **query):
    return html.unescape(ask_for(table.game, table.state, viewer, name, **query).__html__())


def press(table, viewer, page, label):
    sent = json.loads(re.search(rf"data-command='([^']*)'[^>]*>{re.escape(label)}<", page)[1])
    table.do(sent.pop("do"), by=viewer, luck=0, **sent)


@pytest.mark.parametrize(
    ("rules", "name"),
    [("deadlands", "ask"), ("deadlands", "damage"), ("deadlands", "overrule"), ("toys", "wound")],
)
def test_the_gms_dialogs_are_refused_to_a_player(rules, name):
    table = seated(rules)
    assert "dialog-title" in dialog(table, GM, name, who="ada")
    with pytest.raises(Forbidden):
        dialog(table, ANN, name, who="ada")


@pytest.mark.parametrize(
    ("rules", "name"),
    [*product(("deadlands", "toys"), ("roll", "check", "contest")), ("deadlands", "chips")],
)
def test_only_its_player_and_the_gm_roll_or_spend_for_a_character(rules, name):
    table = seated(rules)
    assert "Ada" in dialog(table, ANN, name, who="ada")
    for viewer, who in ((BOB, "ada"), (WATCHER, "ada"), (ANN, "bart")):
        with pytest.raises(Forbidden):
            dialog(table, viewer, name, who=who)


@BOTH_GAMES
def test_a_sheet_shows_as_much_as_the_seat_knows(rules):
    table = seated(rules)

    def shown(viewer, who):
        page = dialog(table, viewer, "character", who=who)
        return {words for words in ("Tall", "Owes money", "Skulk", "Limps") if words in page}

    assert shown(ANN, "ada") == shown(GM, "ada") == {"Tall", "Owes money"}
    assert shown(BOB, "ada") == {"Tall"}
    assert shown(GM, "bart") == {"Skulk", "Limps"}
    assert shown(ANN, "bart") == set()
    assert "data-command" not in dialog(table, BOB, "character", who="ada")
    with pytest.raises(Refusal, match="nobody by that name"):
        shown(ANN, "lurker")


def test_a_contest_offers_no_hidden_foe_and_no_foes_skill():
    table, secrets = seated("deadlands"), ("Lurker", "Pounce", "Skulk")
    assert all(secret in dialog(table, GM, "contest", who="ada") for secret in secrets)
    assert not any(secret in dialog(table, ANN, "contest", who="ada") for secret in secrets)


def test_only_the_marshal_sees_the_pot():
    table = seated("deadlands")
    assert "The pot has" in dialog(table, GM, "chips", who="ada")
    assert "The pot has" not in dialog(table, ANN, "chips", who="ada")


@BOTH_GAMES
@pytest.mark.parametrize("label", ["Hidden", "Mysterious", "Surprised", "Sits out", "Dead"])
def test_each_of_the_gms_toggles_turns_on_and_off(rules, label):
    table = seated(rules)
    table.do("start", luck=0)
    for is_on in ("false", "true", "false"):
        page = dialog(table, GM, "character", who="bart")
        assert re.search(rf'aria-pressed="(\w+)"[^>]*>{label}<', page)[1] == is_on
        press(table, GM, page, label)
