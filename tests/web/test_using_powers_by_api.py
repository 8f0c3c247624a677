"""The worked case of dynamite, sent through the API."""

import json

from combat.rules.chance import Script
from combat.rules.scenario import differences
from combat.table.commands import submission
from tests.support.party import local  # noqa: F401
from tests.support.servers import ROOT


def test_it_gives_the_scenarios_values(local, monkeypatch):  # noqa: F811
    scenario = json.loads((ROOT / "tests/scenarios/powers-dynamite.json").read_text("utf-8"))
    gm = local.open_campaign()
    for sheet in scenario["combatants"]:
        gm.do("add", sheet=sheet)
    for step in scenario["steps"]:
        step.pop("note", None)
        expected, script = step.pop("expect", {}), Script(step.pop("dice", ""))
        monkeypatch.setattr(submission, "_LUCK", script)
        answer = gm.send(step).raise_for_status().json()
        script.finish()
        assert list(differences(expected, gm.view() | {"rolls": answer["rolls"]})) == []
