"""The Undo button, the undo's log line and the repair dialog all name what was done."""

import html
import re

import pytest

DOLL = {"id": "doll", "name": "Doll", "attributes": {"Mobility": "Superb"}}
BEAR = {"id": "bear", "name": "Bear", "attributes": {"Repairability": "Poor"}}
REPAIR = {"who": "doll", "target": "bear", "level": "scratch", "materials": True}


@pytest.fixture
def toys(open_campaign):
    gm = open_campaign("toys")
    gm.do("add", sheet=DOLL | {"skills": {"Repair": "Legendary"}})
    gm.do("add", sheet=BEAR)
    gm.do("wound", who="bear", level="scratch")
    return gm


def undone(gm):
    """What the log says was undone, which the button must have offered."""
    page = html.unescape(gm.get("").text)
    gm.do("undo")
    said = re.findall(r"Undone: (.*?)</p>", html.unescape(gm.get("earlier").text))[-1].strip()
    assert re.search(rf"Undo\b[^\n]*{re.escape(said)}", page)
    return said


def test_a_repair_is_named_and_not_the_hour_or_what_wore_off_in_it(toys):
    toys.do("add_condition", who="doll", name="dizzy", rounds=1)
    toys.do("repair", **REPAIR)
    assert undone(toys) == "Doll repairs Bear, Scratch"


def test_an_action_is_named_and_not_the_repair_that_it_cut_short(toys):
    toys.do("start")
    toys.do("repair", **REPAIR)
    toys.do("check", who="doll", trait="Climb", difficulty="Fair")
    assert undone(toys) == "Doll rolls Climb"


def test_an_attack_is_named_and_not_the_coming_out_of_hiding(toys):
    toys.do("add", ready_made="The Cat", sheet={"id": "the-cat"}, hidden=True)
    toys.do("start")
    toys.do("attack", who="the-cat", target="bear", attack="Claws")
    assert undone(toys).startswith("The Cat attacks Bear")


def test_time_is_named_when_passing_it_was_the_command(gm):
    gm.add("Doc")
    gm.do("wound", who="doc", level="scratch")
    gm.do("pass_time", seconds=7 * 86400)
    assert " later" in undone(gm)


def test_the_repair_dialog_shows_the_last_try_until_it_is_undone(toys):
    def result(who="bear"):
        assert "latest-action?rule=repair" in toys.get("dialog/repair", who=who).text
        return toys.get("latest-action", rule="repair", who=who).text

    toys.add("Kite")
    toys.do("set_options", options={"typed_dice": True})
    assert result() == ""  # quite empty, or its frame would show
    toys.do("repair", **REPAIR, typed="4")
    toys.do("say", text="Well done")
    assert "mended" in result()
    assert "Well done" not in result()
    assert "repairs" not in result("kite")
    toys.do("undo")
    assert "Undone: Doll repairs Bear" in result()
    assert "mended" not in result()


def test_only_the_gm_puts_a_modifier_on_a_repair_and_a_player_cannot_shed_it(toys):
    ann = toys.join("Ann")
    toys.do("assign", who="doll", seat=ann.seat)
    refused = ann.send({"do": "repair", **REPAIR, "modifier": 10})
    assert (refused.status_code, refused.json()["field"]) == (403, "modifier")
    assert 'name="modifier"' not in ann.get("dialog/repair", who="bear").text
    assert 'name="modifier"' in toys.get("dialog/repair", who="bear").text

    toys.do("add", sheet={"name": "Kite", "attributes": {"Repairability": "Great"}})
    toys.do("wound", who="kite", level="scratch")
    toys.do("start")
    toys.do("repair", **REPAIR | {"target": "kite"}, modifier=-3)
    ann.do("repair", **REPAIR | {"target": "kite"}, skill="Repair")
    assert "modifier −3" in str(ann.api("/log").json())
