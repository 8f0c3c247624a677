"""A Fudge campaign's own rules at a saved table: its library, its log and its files."""

import re

import pytest

from combat.rules.engine.events import KINDS
from combat.rules.plain_fudge.settings.model import ATTRIBUTES, LADDER
from combat.table.storage import store
from tests.support.party import Party, Tab, story, without_version
from tests.support.powers import power
from tests.support.wiretap import dialogs

WORDS = ["Awful", "Bad", "Meh", "Okay", "Nice", "Super", "Stellar", "Mythic"]
NEW_RULES = {"ladder": WORDS, "attributes": ["Might", "Agility", *ATTRIBUTES[3:]]}
TROLL = {"id": "troll", "name": "Troll", "side": "foes"}
TROLL["attributes"] = {"Strength": "Great", "Health": "Superb"}
MEND = power({"heal": "hurt"}, roll={"trait": "Strength", "difficulty": "Good"})


@pytest.fixture
def party(local):
    party = Party(local, "fudge")
    for _ in range(5):  # more than a table keeps loaded
        party.prepare().do("add", sheet=TROLL | {"id": None, "name": "Guard"})
    party.prepare().do("add", sheet=TROLL)
    party.gm.do("save_beast", who="troll")
    party.gm.do("save_power", power=MEND)
    party.ann.do("check", who="ace", trait="Strength", difficulty="Good")
    return party


def kept(gm):
    file = gm.export()
    return {part: file[part] for part in ("setting", "combatants", "scenes", "bestiary", "powers")}


def forget(gm):
    """As a restart does."""
    store._cache.pop(gm.campaign)


def test_a_change_reaches_scenes_bestiary_and_library_and_is_undone_whole_after_an_import(party):
    before = kept(party.gm)
    party.gm.do("set_rules", **NEW_RULES)
    party.gm.do("wound", who="troll", level="hurt")
    after = kept(party.gm)
    assert after["setting"]["rules"]["renamed"] == [["Strength", "Might"]]
    saved = repr(after).replace("['Strength', 'Might']", "")
    assert [word for word in ("Strength", "Health", "Good", "Fair") if word in saved] == []
    assert after["bestiary"][0]["attributes"]["Might"] == "Super"
    assert after["powers"][0]["power"]["roll"] == {"trait": "Might", "difficulty": "Nice"}

    forget(party.gm)
    copy = party.api.import_campaign(party.gm.export())
    for gm in (party.gm, copy):
        assert kept(gm) == after
        gm.do("undo")
        gm.do("undo")
        assert kept(gm) == before
        gm.do("show_scene", scene="p1")


def test_what_was_saved_after_a_change_is_carried_back_by_its_undo(party):
    party.gm.do("set_rules", **NEW_RULES)
    party.gm.do(
        "save_power",
        power=MEND | {"roll": {"trait": "Might", "difficulty": "Mythic"}},
        replace=True,
    )
    party.gm.do("undo")
    assert kept(party.gm)["powers"][0]["power"]["roll"] == {
        "trait": "Strength",
        "difficulty": "Legendary",
    }


def test_old_lines_keep_their_words_and_new_ones_take_the_new(party):
    (old,) = party.ann.log(limit=1)["entries"]
    party.gm.do("set_rules", **NEW_RULES)
    party.ann.do("say", text="/roll Might")
    forget(party.gm)
    copy = party.api.import_campaign(party.gm.export())
    for seat in (party.ann, copy):
        *_, first, _, last = seat.log()["entries"]
        assert first["lines"] == old["lines"]
        assert last["lines"][0]["working"][0].startswith("Might Okay, ")
        page = Tab.of(seat).read()
        assert ("Strength Fair, " in page, "Might Okay, " in page) == (True, True)
    assert story(party.ann)[-2] == "GM changes the rules"


def test_a_file_whose_undo_would_leave_a_sheet_behind_is_refused(party):
    party.gm.do("set_rules", **NEW_RULES)
    file = party.gm.export()
    del file["log"][-1]["reversal"]["combatants"]["ace"]
    answer = party.api.http.post("/api/v1/campaigns/import", json=file)
    assert "it would be left under other rules" in answer.json()["error"]
    file["setting"]["rules"]["toughness"] = "Luck"
    answer = party.api.http.post("/api/v1/campaigns/import", json=file)
    assert "At setting.rules" in answer.json()["error"]


def test_a_character_goes_to_a_campaign_with_other_rules_and_loses_nothing(party):
    file, other = (
        party.gm.request("GET", "/characters/troll/export").json(),
        Party(party.api, "fudge"),
    )
    untouched = without_version(party.gm.view())
    other.gm.do("set_rules", **NEW_RULES)
    other.gm.request("POST", "/characters/import", json=file).raise_for_status()
    sheet = other.gm.view()["combatants"]["troll"]["sheet"]
    assert (sheet["attributes"]["Might"], sheet["skills"]) == ("Super", {"Health": "Stellar"})
    assert without_version(party.gm.view()) == untouched


def test_no_page_or_dialog_holds_on_to_the_default_words(local):
    party = Party(local, "fudge")
    attributes = [f"Virtue {letter}" for letter in "ABCDEF"]
    party.gm.do("set_rules", ladder=WORDS, attributes=attributes)
    party.gm.do("say", text="/roll Ace Virtue A")
    party.gm.do("start")
    tab, old = Tab.of(party.gm), re.compile(rf"\b({'|'.join((*LADDER, *ATTRIBUTES))})\b")
    pages = {name: tab.get(f"dialog/{name}?who=ace") for name in dialogs("fudge")}
    pages["the rules page"] = Tab.of(party.ann).get("rules")
    for typed in ("/rol", "/roll 2d6 vs Nice", "/roll Virtue A*2", "/roll Virtue A vs Nice+1"):
        pages[typed] = party.ann.send({"do": "say", "text": typed})
        assert "Virtue" in pages[typed].json()["error"]
    assert not [name for name, page in pages.items() if page.is_server_error]
    apart = {"missed"}  # in the log, the change itself names what it replaced
    found = {name: old.findall(page.text) for name, page in pages.items() if name not in apart}
    assert {name: words for name, words in found.items() if words} == {}


def test_the_log_links_to_a_rules_page_that_is_written_from_the_settings(local):
    party = Party(local, "fudge")
    wounds = [{"name": "Nick", "from": 2, "boxes": 4}, {"name": "Felled", "from": 6, "down": True}]
    party.gm.do("set_rules", wounds=wounds, combat="simultaneous", graze=False, initiative=None)
    party.ann.do("check", who="ace", trait="Strength", difficulty="Good")
    (link,) = set(re.findall(r'class="rule" href="([^"#]+)#rolls"', Tab.of(party.ann).read()))
    own, usual = Tab.of(party.ann).read(link), local.http.get("/rules/fudge").text
    for words in ("<td>2 to 5</td><td>4</td>", "Melee is simultaneous", "Everyone goes in the"):
        assert (words in own, words in usual) == (True, False)
    for words in ("Scratch", "<b>graze</b>", "Melee alternates", "The highest Agility"):
        assert (words in own, words in usual) == (False, True)
    anchors = {kind.rule for kind in KINDS.values() if "plain_fudge" in kind.__module__} - {""}
    assert anchors <= set(re.findall(r'id="([\w-]+)"', own))
    assert "Steffan O'Sullivan" in own
