"""Ruleset files, and the starting sets that are shipped as such."""

import json
from contextlib import suppress
from functools import reduce
from io import BytesIO
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from combat import models
from combat.exchange import ruleset
from combat.exchange.places import walk
from combat.rules.engine.perception import perceive
from combat.rules.engine.view import view_of
from combat.rules.engine.viewer import GM
from combat.rules.plain_fudge.game import STARTING_SETS
from combat.rules.plain_fudge.growth import starting_allowances
from combat.rules.powers.ready_made import ready_made_powers
from combat.rules.refusal import Malformed
from combat.table.library import stock
from tests.support.party import Party, Tab, story
from tests.support.powers import power
from tests.web.test_junk import JUNK

WORDS = ["Awful", "Bad", "Meh", "Okay", "Nice", "Super", "Stellar", "Mythic"]
FANTASY = STARTING_SETS[0]


def exported(gm):
    return gm.request("GET", "/ruleset/export").raise_for_status()


def shelves(gm):
    file = gm.export()
    return file["setting"]["rules"], file["bestiary"], file.get("powers"), file["combatants"]


@pytest.fixture
def maker(local):
    """A GM with rules, a pictured beast and a power of their own, and some secrets."""
    gm, png = Party(local, "fudge").gm, BytesIO()
    Image.new("RGB", (8, 8), "green").save(png, "PNG")
    gm.do("set_rules", ladder=WORDS, attributes="Brawn, Wits, Agility", strength="Brawn")
    troll = {"id": "troll", "name": "Troll", "side": "foes", "attributes": {"Brawn": "Super"}}
    gm.do("add", sheet=troll | {"private_notes": "SECRET twin"})
    Tab.of(gm).post("portrait-picture", data={"who": "troll"}, files={"picture": png.getvalue()})
    for who in ("troll", "rat"):
        gm.do("save_beast", who=who)
    gm.do("save_power", power=power({"heal": "hurt"}, roll={"trait": "Wits", "difficulty": "Nice"}))
    gm.do("add", sheet={"name": "SECRET foe", "side": "foes"}, hidden=True)
    gm.do("write", title="SECRET page", text="SECRET")
    gm.do("add_scene", name="SECRET lair")
    return gm


def test_a_file_opens_as_a_new_campaign_with_its_portraits_and_no_secrets(local, maker):
    file = exported(maker)
    assert [word for word in ("SECRET", "Ann", "Ace", maker.id) if word in file.text] == []
    copy = local.import_campaign(file.json())
    assert exported(copy).content == file.content
    copy.do("add", beast="Troll")
    (sheet,) = (one["sheet"] for one in copy.view()["combatants"].values())
    assert sheet["attributes"]["Brawn"] == "Super"
    assert Tab.of(copy).get(f"portrait/{sheet['portrait']}").status_code == 200


def test_it_opens_into_a_campaign_as_its_preview_says_and_is_undone_in_one_step(local, maker):
    party, file = Party(local, "fudge"), exported(maker).content
    party.gm.do("edit", who="rat", sheet={"attributes": {"Strength": "Good", "Health": "Great"}})
    party.gm.do("save_beast", who="rat")
    before, tab = shelves(party.gm), Tab.of(party.gm)
    preview = tab.post("ruleset/preview", files={"file": file}).text
    for words in ("Strength is now Brawn", "Health is lost", "adds 1 sheet", "your own Rat"):
        assert words in preview
    assert shelves(party.gm) == before

    for _ in range(2):  # the second changes nothing, and so is nothing to undo
        assert tab.post("ruleset/import", files={"file": file}).status_code == 204
    rules, (rat, troll), powers, _ = shelves(party.gm)
    assert rules == json.loads(file)["settings"]
    assert (rat["attributes"]["Brawn"], troll["name"], len(powers)) == ("Nice", "Troll", 1)
    assert story(party.gm)[-1] == "GM takes 1 sheet and 1 power from a ruleset file"
    assert story(party.ann)[-1] == "GM changes the rules"
    for gm in (local.import_campaign(party.gm.export()), party.gm):
        gm.do("undo")
        assert shelves(gm)[:3] == before[:3]
    assert shelves(party.gm) == before


def test_undo_leaves_a_sheet_that_has_been_saved_over_since(local, maker):
    gm = Party(local, "fudge").gm
    gm.request("POST", "/ruleset/import", content=exported(maker).content).raise_for_status()
    gm.do("save_beast", who="ace", name="Troll", replace=True)
    gm.do("undo")
    assert [sheet["name"] for sheet in gm.export()["bestiary"]] == ["Troll"]


def test_one_that_does_not_fit_or_is_for_fixed_rules_changes_nothing(local, monkeypatch):
    monkeypatch.setattr(stock, "MOST_BEASTS", 7)
    for rules, cause in (("fudge", "2 sheets too many"), ("toys", "has fixed rules")):
        gm = Party(local, rules).gm
        before = gm.export()
        assert cause in gm.request("POST", "/ruleset/import", content=FANTASY.raw).json()["error"]
        assert gm.export() == before


def changed(place, value):
    file = json.loads(FANTASY.raw)
    reduce(getitem, place[:-1], file)[place[-1]] = value
    return json.dumps(file).encode()


def test_a_bad_file_is_refused_whole_with_the_place(local):
    for place, value, said in (
        (("version",), 2, "from a newer version"),
        (("rules",), "toys", "At rules: Accursed Toys has fixed rules"),
        (("log",), [], "At log: the table knows no such field"),
        (("settings", "toughness"), "Luck", "At settings.toughness: “Luck” is not an attribute"),
        (("bestiary", 1, "name"), "Dame Orla", "At bestiary[1].name: “Dame Orla” is repeated"),
        (("bestiary", 2, "portrait"), "abc", "At bestiary[2].portrait: no portrait has"),
        (("bestiary",), [{"name": "Rat"}] * 501, "At bestiary: "),
        (("powers", 0, "power", "roll", "difficulty"), "Hard", "At powers[0].power.roll"),
        (("portraits",), [{"id": "a", "webp": "AAAA"}], "At portraits[0].webp: "),
    ):
        answer = local.http.post("/api/v1/campaigns/import", content=changed(place, value))
        assert said in answer.json()["error"]
    assert not models.Campaign.objects.exists()
    with pytest.raises(Malformed, match="at most 60 MB"):
        ruleset.read_ruleset(bytes(ruleset.LARGEST_FILE + 1))


PLACES = [place for place, _ in walk(json.loads(FANTASY.raw)) if place]


@settings(max_examples=60)
@given(st.sampled_from(PLACES), JUNK)
def test_junk_anywhere_is_refused_in_words_or_playable(place, junk):
    game = None
    with suppress(Malformed):
        game = ruleset.read_ruleset(changed(place, junk)).game
    if game:
        assert view_of(perceive(game, game.new_state(), GM))["rules"] == "fudge"
        assert all((game.ready_made, ready_made_powers(game)))


@pytest.mark.parametrize("start", STARTING_SETS, ids=lambda start: start.key)
def test_a_starting_set_is_a_sound_file_whose_heroes_keep_to_its_limits(start):
    opened = ruleset.read_ruleset(start.raw)
    game = opened.game
    assert list(game.ready_made) == opened.stock.sheets
    assert list(ready_made_powers(game)) == [one for one, _ in opened.stock.powers]
    for sheet in game.ready_made:
        assert {*sheet.skills, *(one.skill for one in sheet.usable_weapons)} <= {
            *game.ruleset.skills
        }
        over = [one for one in starting_allowances(sheet) if one.taken > one.free]
        assert sheet.side == "foes" or not over, sheet.name


def test_a_starting_set_is_ready_to_play_and_follows_later_changes(local):
    wanted = {"name": "Precinct 9", "rules": "fudge", "starting_set": "modern"}
    gm = local._seat("/api/v1/campaigns", wanted)
    join = local.http.get(f"/join/{gm.invite}").text
    assert ("Sergeant Okoro" in join, "Sellsword" in join) == (True, False)
    gm.do("set_rules", attributes="Luck, Speed, Brawn", strength="Brawn", initiative="Speed")
    gm.do("add", ready_made="Sergeant Okoro", sheet={"id": "ok"})
    sheet = gm.view()["combatants"]["ok"]["sheet"]
    assert sheet["attributes"] == {"Luck": "Fair", "Speed": "Good", "Brawn": "Good"}
    for wrong in ({"starting_set": "noir"}, {"rules": "toys"}):
        assert "starting set" in local.http.post("/api/v1/campaigns", json=wanted | wrong).text
