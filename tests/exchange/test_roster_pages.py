import html
import re

import pytest

from combat import models
from combat.rules.games import GAMES

CAST = "Name,Side,Strength,Juggling\n<b>Al</b>,heroes,Good,Great\nBo,foes,Poor,"


def previewed(gm, **source):
    page = gm.post("roster/preview", **source).text
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page)
    return page, {name: html.unescape(value) for name, value in fields}


def names(seat):
    return [one["name"] for one in seat.view()["combatants"].values()]


@pytest.mark.parametrize("rules", list(GAMES))
def test_a_cast_is_previewed_then_added_once_and_undone_in_one_step(rules, open_campaign):
    gm = open_campaign(rules)
    page, form = previewed(gm, file=CAST.encode())
    assert "Columns taken as skills: <b>Juggling</b>" in page
    assert "<b>Al</b>" not in page
    assert names(gm) == []
    assert [gm.post("roster/add", **form).status_code for _ in range(2)] == [204, 204]
    assert names(gm) == ["<b>Al</b>", "Bo"]
    assert "would be there twice" in previewed(gm, file=gm.get("roster/cast.csv").content)[0]
    gm.do("undo")
    assert names(gm) == []


def test_foes_can_arrive_hidden(gm):
    ann = gm.join("Ann")
    gm.post("roster/add", hidden="on", **previewed(gm, pasted=CAST)[1])
    assert names(ann) == ["<b>Al</b>"]
    assert "Bo " in gm.api("/log").text
    assert "Bo " not in ann.api("/log").text


def test_a_cast_that_does_not_all_fit_adds_nobody(gm):
    gm.add("Doc")
    response = gm.post("roster/add", **previewed(gm, pasted="Name\n" + "Al\n" * 200)[1])
    assert "at most 200" in response.text
    assert names(gm) == ["Doc"]


def test_a_cast_can_go_to_the_bestiary_instead(gm):
    assert gm.post("roster/bestiary", **previewed(gm, pasted=CAST)[1]).status_code == 204
    assert names(gm) == []
    gm.do("add", beast="Bo", count=2)
    assert names(gm) == ["Bo 1", "Bo 2"]
    assert "Already in the bestiary" in previewed(gm, pasted=CAST)[0]
    assert "twice" in gm.post("roster/bestiary", **previewed(gm, pasted="Name\nCy\nCy")[1]).text
    assert models.Beast.objects.count() == 2


def test_foes_and_the_bestiary_are_for_the_gm(gm):
    ann, form = gm.join("Ann"), previewed(gm, pasted=CAST)[1]
    asked = [
        ann.post(f"roster/{step}", pasted=CAST, **form) for step in ("preview", "add", "bestiary")
    ]
    asked.append(ann.get("roster/cast.csv"))
    asked.append(ann.send({"do": "add_troupe", "members": [{"sheet": {"name": "Al"}}]}))
    assert {response.status_code for response in asked} == {403}
    assert names(gm) == []


def copied(seat, who):
    page = seat.get(f"dialog/sheet-text?who={who}").text
    return html.unescape(re.search(r"readonly>(.*)</textarea>", page, re.DOTALL)[1])


@pytest.mark.parametrize("rules", list(GAMES))
def test_a_player_pastes_characters_once_and_copies_one_back(rules, open_campaign):
    gm = open_campaign(rules)
    ann = gm.join("Ann")
    page, form = previewed(ann, pasted="<i>Al</i>\nSTR Good\nHat: <u2>\n\nBo\nStrength: Poor")
    assert "“Hat: &lt;u2&gt;” was not understood" in page
    assert "bestiary" not in page
    assert [ann.post("roster/add", **form).status_code for _ in range(2)] == [204, 204]
    seats = [one["seat"] for one in gm.view()["combatants"].values()]
    assert seats == [ann.view()["you"]["id"]] * 2
    assert previewed(ann, pasted=copied(ann, "al"))[1]["sheets"][:-1] in form["sheets"]
    many = ann.post("roster/preview", pasted="Name: Cy\n" * 11)
    assert "at most 12 characters" in many.text


def test_pasted_under_add_foes_a_stat_block_is_a_foe_unless_it_says(gm):
    page = gm.post("roster/preview?side=foes", pasted="Al\nSTR Good\n\nBo (hero)\nSTR Good").text
    assert re.findall(r'class="tag">(\w+)', page) == ["Foe", GAMES["deadlands"].wording.heroes]


def test_a_preview_and_a_copy_tell_a_player_no_secret(gm):
    ann, bob = gm.join("Ann"), gm.join("Bob")
    ann.do("add", sheet={"name": "Al", "private_notes": "A werewolf"})
    gm.do("add", sheet={"id": "cat", "name": "Cat", "side": "foes"}, hidden=True)
    gm.do("add", sheet={"id": "rat", "name": "Rat", "side": "foes", "notes": "Rabid"})
    gm.do("save_beast", who="cat")
    assert "Already" not in previewed(ann, pasted="Cat\nStrength: Good")[0]
    assert ["werewolf" in copied(seat, "al") for seat in (gm, ann, bob)] == [True, True, False]
    assert "Rabid" in copied(gm, "rat")
    cat, nobody, rat = (ann.get(f"dialog/sheet-text?who={who}") for who in ("cat", "x", "rat"))
    assert (cat.status_code, cat.text) == (nobody.status_code, nobody.text)
    assert rat.status_code == 403
