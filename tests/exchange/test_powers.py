import pytest

from tests.support.powers import DYNAMITE, power

BURNING = {"name": "Burning", "seconds": 30, "each_turn": [{"damage": "Poor"}]}
POWERS = [DYNAMITE, power({"condition": BURNING}, uses=3, aim={"shape": "self"})]


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_powers_travel_in_a_character_file(rules, open_campaign):
    here, there = open_campaign(rules), open_campaign(rules)
    here.do("add", sheet={"id": "ada", "name": "Ada", "powers": POWERS})
    here.do("add", sheet={"id": "bob", "name": "Bob"})
    there.post("character/import", here.get("character/export", who="ada").content)
    (one,) = there.view()["combatants"].values()
    assert one["sheet"]["powers"] == here.view()["combatants"]["ada"]["sheet"]["powers"]
    assert one["powers"] == {"Dynamite": {"uses": 2}, "Zap": {"uses": 3}}
    assert "powers" not in here.get("character/export", who="bob").json()["sheet"]


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_uses_and_conditions_survive_export_and_import(rules, open_campaign, imported, send_file):
    gm = open_campaign(rules)
    gm.do("add", sheet={"id": "ada", "name": "Ada", "powers": POWERS})
    gm.do("use", who="ada", power="Zap")
    gm.do("use", who="ada", power="Dynamite", targets=["ada"])
    file = gm.export()
    twin = imported(file)
    assert twin.view()["combatants"] == gm.view()["combatants"]
    twin.do("undo")
    ada = twin.view()["combatants"]["ada"]
    assert ada["powers"] == {"Dynamite": {"uses": 2}, "Zap": {"uses": 2}}
    assert ada["conditions"][0]["each_turn"][0]["damage"] == "Poor"
    file["combatants"][0]["conditions"][0]["each_turn"][0]["damage"] = "Huge"
    assert "conditions[0].each_turn[0].damage" in send_file(file).json()["error"]
