"""A secret roll is marked for the GM, and changes nothing that a player could notice."""

import re

import pytest

from tests.support.party import Tab, story, without_version

ROLL = {"trait": "Strength", "difficulty": "Fair"}
WAYS = [
    {"do": "check", "who": "ace", "secret": True, **ROLL},
    {"do": "say", "text": "/secret Ace Strength"},
]


@pytest.mark.parametrize("command", WAYS, ids=["check", "chat"])
def test_it_is_marked_in_the_gms_log_and_recap_and_uses_nothing_up(either, command):
    gm, ann = either.gm, either.ann
    gm.do("open_session")
    gm.do("start", combatants=["ace", "rat"])
    either.to_turn_of("ace")
    gm.do("ask_roll", combatants=["ace"], **ROLL)
    before = without_version(gm.view()), without_version(ann.view()), story(ann)
    assert gm.send(command).is_success
    assert (without_version(gm.view()), without_version(ann.view()), story(ann)) == before
    assert story(gm)[-1].startswith("Ace rolls Strength in secret: ")
    (recap, *_) = re.findall(r'href="(recap/[^".]+)"', Tab.of(gm).read("history"))
    for path in (recap, f"{recap}.md"):
        assert "rolls Strength in secret" in Tab.of(gm).read(path)
        assert "in secret" not in Tab.of(ann).read(path)


def test_a_staked_chip_neither_helps_it_nor_is_spent(party):
    gm, ann = party.gm, party.ann
    gm.do("set_options", options={"typed_dice": True})
    odds = gm.request("POST", "/odds", json=WAYS[0]).json()["odds"]
    gm.do("give_chip", who="ace", chip="red")
    ann.do("spend_chip", who="ace", chip="red", on="roll")
    before = without_version(gm.view())
    assert gm.request("POST", "/odds", json=WAYS[0]).json()["odds"] == odds
    assert gm.do("say", text="/secret Ace Strength = 0")["rolls"][0]["result"] == 0
    assert without_version(gm.view()) == before
    assert ann.do("say", text="/roll Strength = 0")["rolls"][0]["result"] == 2


def test_ordinary_dice_can_be_secret_too(either):
    before = story(either.ann)
    either.gm.do("say", text="/secret d20 # wandering")
    assert "rolls 1d20 in secret “wandering”" in story(either.gm)[-1]
    assert story(either.ann) == before
