"""Writing powers on a sheet, and the campaign's library of them."""

import html
import json
import re

from combat.table.library import powers as library
from tests.support.party import Tab, refusal
from tests.support.powers import DYNAMITE, power

SECRET = power({"damage": "Fair"}, name="Zebra venom")


class Editor:
    def __init__(self, seat, query=""):
        self.tab, self.address = Tab.of(seat), f"power/draft?{query}"
        page = self.tab.read(f"dialog/power-editor?{query}")
        self.values = json.loads(html.unescape(re.search(r"hidden>(.*?)</textarea>", page)[1]))

    def draw(self, values=None):
        self.values |= values or {}
        return self.tab.post(self.address, json={"values": self.values}).text

    def press(self, label):
        """The last button with these words."""
        buttons = re.findall(r"data-set='(.*?)'(.*?)</button>", self.draw())
        self.values |= json.loads([values for values, rest in buttons if label in rest][-1])
        return self

    def save(self, values=None, action="save", **more):
        self.values |= values or {}
        body = {"values": self.values, "action": action, **more}
        return self.tab.post(self.address, json=body).json()


def powers_of(party, who="ace"):
    return {one["name"]: one for one in party.gm.view()["combatants"][who]["sheet"]["powers"]}


def give(party, *powers):
    party.gm.do("edit", who="ace", sheet={"powers": list(powers)})


def test_a_player_writes_a_power_from_a_pattern_and_sees_what_it_would_do(either):
    editor = Editor(either.ann, "who=ace").press("Blast")
    drawn = editor.draw({"name": "Bang", "roll.trait": "Strength", "aim.size": "9 ft"})
    assert "On someone ordinary: 62% to land, then " in drawn
    assert ("cast:bo" in drawn, "cast:rat" in drawn) == (True, False)
    assert editor.draw({"tried": "cast:rat"}) == drawn
    assert editor.save() == {"then": "character?who=ace"}
    assert powers_of(either)["Bang"]["aim"]["size"] == (108 if either.rules == "toys" else 3)
    assert "2 of 2 left" in Tab.of(either.ann).read("dialog/character?who=ace")
    assert "2 of 2 left" not in Tab.of(either.bob).read("dialog/character?who=ace")


def test_a_fault_is_laid_on_its_blank_and_nothing_is_saved(party):
    give(party, DYNAMITE)
    editor = Editor(party.ann, "who=ace").press("Fear").press("Another effect")
    editor.press("Another effect").draw({"effects": "0 2"})
    good = editor.values
    for field, values in {
        "name": {"name": "dynamite"},
        "uses": {"uses?": "yes", "uses": "lots"},
        "aim.size": {"aim.shape": "cone", "aim.size": "-1"},
        "effects.0.condition.count": {"effects.0.condition.count": "0"},
        "effects.2.wind": {"effects.2.kind": "wind", "effects.2.wind": "much"},
        "effects.2.heal": {"when": "always", "effects.2.kind": "heal"},
        "with.typed": {"when": "on_hit", "with": " another", "with.typed": "Tusk"},
    }.items():
        editor.values = good | values
        assert editor.save()["field"] == field
    assert list(powers_of(party)) == ["Dynamite"]
    editor.values = good | {"effects.0.condition.count": "0"}
    assert editor.save()["reason"] == "The time that it lasts must be at least 1."


def test_two_edits_of_one_power_merge_and_a_clash_is_asked_about(party):
    give(party, power(name="First"), DYNAMITE, power(name="Last"))
    mine, theirs, late = (
        Editor(s, "who=ace&power=Dynamite") for s in (party.ann, party.gm, party.gm)
    )
    theirs.save({"uses": "5"})
    assert "then" in mine.save({"aim.size": "9"})
    kind, _, token = late.save({"uses": "7"})["field"].partition(".")
    assert (kind, powers_of(party)["Dynamite"]["uses"]) == ("clash", 5)
    late.save({"name": "Nitro"}, settled={token: "mine"})
    after = powers_of(party)
    assert list(after) == ["First", "Nitro", "Last"]
    assert (after["Nitro"]["uses"], after["Nitro"]["aim"]["size"]) == (7, 9)


def test_a_rider_being_edited_follows_its_renamed_weapon(party):
    rider = power({"push": 1}, when="on_hit", **{"with": "Knife"})
    party.gm.do("edit", who="ace", sheet={"weapons": ["Knife"], "powers": [rider]})
    editor = Editor(party.ann, "who=ace&power=Zap")
    party.gm.do("edit", who="ace", sheet={"weapons": [{"name": "Shiv", "was": "Knife"}]})
    editor.save({"effects.0.push": "4"})
    assert [(p["with"], p["effects"]) for p in powers_of(party).values()] == [
        ("Shiv", [{"push": 4}])
    ]


def test_a_hex_is_given_effects_by_hand_of_cards(party):
    party.gm.do("edit", who="ace", sheet={"hexes": [{"name": "Bolt", "wind": "2"}]})
    editor = Editor(party.ann, "who=ace&hex=Bolt").press("An effect").press("least poker hand")
    assert "% to land, then" in editor.draw({"effects.0.hand": "Flush"})
    editor.save()
    (spell,) = party.gm.view()["combatants"]["ace"]["sheet"]["hexes"]
    assert (spell["wind"], spell["effects"]) == ("2", [{"damage": "Fair", "hand": "Flush"}])


def test_the_gm_writes_a_condition_for_several(party):
    editor = Editor(party.gm, "condition=1&who=ace&who=rat")
    assert editor.save()["field"] == "name"
    editor.press("Faster or slower").save({"name": "Mired"})
    cast = party.gm.view()["combatants"]
    assert [who for who in cast if cast[who]["conditions"]] == ["ace", "rat"]
    assert "<dd>4 yd</dd>" in Tab.of(party.ann).read("dialog/character?who=ace")


def test_the_library_is_the_gms_secret_until_a_power_is_shared(party):
    party.gm.do("save_power", power=SECRET)
    ann, take = Tab.of(party.ann), {"json": {"name": SECRET["name"]}}
    assert "Zebra" not in ann.read("dialog/powers?who=ace") + ann.read() + str(party.ann.log())
    assert ann.post("power/take?who=ace", **take).status_code == 409
    assert ann.get("dialog/power-editor?who=ace&like=Zebra+venom").status_code == 409
    for name in ("powers", "power-editor?power=Zebra+venom", "power-editor?who=bo"):
        assert ann.get(f"dialog/{name}").status_code == 403
    Editor(party.gm, "power=Zebra+venom").save({"shared": "yes"})
    assert "Zebra" in ann.read("dialog/powers?who=ace")
    ann.post("power/take?who=ace", **take)
    assert list(powers_of(party)) == [SECRET["name"]]


def test_the_library_asks_before_replacing_and_has_a_limit(party, monkeypatch):
    monkeypatch.setattr(library, "MOST_LIBRARY_POWERS", 1)
    give(party, SECRET)
    editor = Editor(party.gm, "who=ace&power=Zebra+venom")
    assert "done" in editor.save(action="library")
    assert editor.save({"effects.0.damage": "Great"}, "library")["field"] == "replace"
    assert "done" in editor.save(action="library", replace=True)
    assert "at most 1 powers" in refusal(party.gm, "save_power", power=DYNAMITE)
    party.gm.do("forget_power", name=SECRET["name"])
    assert "powers" not in party.gm.export()


def test_a_power_is_given_to_several_for_one_undo(party):
    party.gm.do("give_power", cast=["ace", "rat"], power=DYNAMITE)
    assert [list(powers_of(party, who)) for who in ("ace", "bo", "rat")] == [
        ["Dynamite"], [], ["Dynamite"],
    ]  # fmt: skip
    party.gm.do("undo")
    assert powers_of(party) == powers_of(party, "rat") == {}


def test_powers_travel_by_character_file_bestiary_and_a_typed_roster(party):
    give(party, DYNAMITE)
    file = party.ann.request("GET", "/characters/ace/export").content
    party.bob.request("POST", "/characters/import", content=file)
    party.gm.do("save_beast", who="ace")
    party.gm.do("add", beast="Ace")
    aces = [one["sheet"]["powers"] for one in party.gm.view()["combatants"].values()][3:]
    assert aces == [list(powers_of(party).values())] * 2
    party.gm.do("save_power", power=SECRET)
    preview = Tab.of(party.gm).post(
        "roster/preview", data={"pasted": "Name,Powers\nAsp,zebra venom"}
    )
    assert "Zebra venom (damage: Fair)" in preview.text


def test_a_players_powers_wait_together_for_approval(party):
    party.gm.do("set_options", options={"approve_edits": True})
    for pattern in ("Bolt", "Heal"):
        Editor(party.ann, "who=ace").press(pattern).save()
    assert powers_of(party) == {}
    party.gm.do("approve_edit", who="ace")
    assert list(powers_of(party)) == ["Bolt", "Heal"]


def test_the_library_travels_in_the_campaign_file_and_is_checked(party):
    party.gm.do("save_power", power=SECRET)
    party.gm.do("save_power", power=DYNAMITE, shared=True)
    file = party.gm.export()
    assert [one["shared"] for one in file["powers"]] == [True, False]
    assert party.api.import_campaign(file).export() == file
    for place, second in {
        "powers[1].power.effects[0].damage": power({"damage": "Lots"}),
        "powers[1].power.name": power(name="DYNAMITE"),
    }.items():
        file["powers"][1]["power"] = second
        assert place in party.api.http.post("/api/v1/campaigns/import", json=file).json()["error"]
