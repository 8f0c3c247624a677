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


def test_spreadsheets_are_for_the_gm(gm):
    ann, form = gm.join("Ann"), previewed(gm, pasted=CAST)[1]
    asked = [ann.post(f"roster/{step}", **form) for step in ("preview", "add", "bestiary")]
    asked.append(ann.get("roster/cast.csv"))
    asked.append(ann.send({"do": "add_troupe", "members": [{"sheet": {"name": "Al"}}]}))
    assert {response.status_code for response in asked} == {403}
