"""The commands that a host runs on the server: `replay` and `gm_link`."""

import json
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from combat.exchange.campaign import deleting
from tests.support.party import Party
from tests.support.servers import ROOT, manage

WOUND = {"do": "wound", "who": "a", "level": "scratch"}
ROLL = {"do": "check", "who": "a", "trait": "Strength", "difficulty": "Fair"}


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def scenario(tmp_path):
    def write(*steps, raw=None, **fields):
        file = tmp_path / "scenario.json"
        written = {"rules": "toys", "combatants": [{"id": "a", "name": "Al"}], "steps": steps}
        file.write_bytes(json.dumps(written | fields).encode() if raw is None else raw)
        return str(file)

    return write


def test_every_shipped_scenario_is_told_in_words():
    for file in (ROOT / "tests/scenarios").glob("*.json"):
        written, told = json.loads(file.read_bytes()), run("replay", str(file))
        assert told.startswith(written["title"])
        assert len(re.findall(r"^ *\d+\. \S", told, re.MULTILINE)) == len(written["steps"])


def test_replay_exits_0_or_1_and_touches_no_data(scenario, tmp_path):
    data = tmp_path / "data"
    held = manage(data, "replay", scenario(WOUND))
    broken = manage(data, "replay", "--json", scenario(WOUND | {"expect": {"round": 9}}, WOUND))
    assert (held.returncode, broken.returncode) == (0, 1)
    assert "Step 1: round should be 9" in broken.stderr
    assert [json.loads(line)["ok"] for line in broken.stdout.splitlines()] == [True, True]
    assert not data.exists()


def test_json_has_one_line_for_every_step_refused_or_not(scenario):
    file = scenario(ROLL | {"dice": "++0-"}, {"do": "end_fight", "refused": True})
    rolled, refused = map(json.loads, run("replay", file, "--json").splitlines())
    assert set(rolled) == set(refused) == {"ok", "error", "rolls", "view"}
    assert (rolled["ok"], rolled["error"], rolled["rolls"][0]["result"]) == (True, None, 1)
    assert (refused["ok"], refused["view"]) == (False, rolled["view"])


def test_a_step_with_nothing_to_tell_is_named(scenario):
    assert run("replay", scenario(WOUND, {"do": "undo"})).splitlines()[-1] == "  2. Undo"


@pytest.mark.parametrize(
    ("steps", "fields", "cause"),
    [
        ([WOUND | {"refused": True}], {}, "should have been refused"),
        ([{"do": "end_fight"}], {}, "it was refused"),
        ([ROLL | {"dice": "+"}], {}, "Step 1"),
        ([ROLL | {"dice": "++++ +"}], {}, "Step 1"),
        ([], {"rules": "chess"}, "chess"),
        ([], {"options": {"x": 1}}, "X is not"),
        ([], {"combatants": [{}]}, "Combatant 1"),
        ([], {"raw": b"{"}, "not JSON"),
        ([], {"raw": b"\xff\xfe\x00"}, "not JSON"),
        ([], {"raw": b"[]"}, "JSON object"),
    ],
)
def test_a_scenario_that_does_not_hold_says_why(scenario, steps, fields, cause):
    with pytest.raises(CommandError, match=cause):
        run("replay", scenario(*steps, **fields))


def test_gm_link_lists_each_campaign_once(local, party):
    other = Party(local, "toys", "Toy box")
    assert re.findall(r"/seat/(\S+)", run("gm_link")) == [party.gm.token, other.gm.token]
    assert re.findall(r"/seat/(\S+)", run("gm_link", "coffin")) == [party.gm.token]


def test_gm_link_passes_over_what_a_cut_short_deletion_left(local, party):
    deleting.close(Party(local, "toys", "Toy box").id)
    assert re.findall(r"/seat/(\S+)", run("gm_link")) == [party.gm.token]


def test_gm_link_reissues_for_one_campaign_only(local, party):
    Party(local)
    with pytest.raises(CommandError, match="2 campaigns match"):
        run("gm_link", "--reissue")
    with pytest.raises(CommandError, match="No such campaign"):
        run("gm_link", "Atlantis")
    (token,) = re.findall(r"/seat/(\S+)", run("gm_link", party.id, "--reissue"))
    assert party.gm.request("GET").status_code == 401
    assert replace(party.gm, token=token).view()["you"]["role"] == "gm"
