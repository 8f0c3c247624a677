import json
from pathlib import Path

import pytest

from combat.rules.chance import ScriptError
from combat.rules.scenario import read_scenario, replay

FILES = sorted((Path(__file__).parent.parent / "scenarios").glob("*.json"))
CHECK = {"do": "check", "who": "doc", "trait": "Agility", "difficulty": "Fair"}


def faults(scenario):
    steps = enumerate(replay(read_scenario(scenario)), 1)
    return [f"step {number}: {fault}" for number, step in steps for fault in step.faults()]


def doc_alone(*steps):
    return {"rules": "deadlands", "combatants": [{"id": "doc", "name": "Doc"}], "steps": steps}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_scenario_plays_as_written(file):
    assert faults(json.loads(file.read_text("utf-8"))) == []


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ({"expect": {"rolls": [{"result": 2}]}}, "rolls[0].result should be 2, but is 1"),
        ({"expect": {"rolls": []}}, "rolls should be []"),
        ({"expect": {"combatants": {"bart": {}}}}, "combatants.bart should be {}, but is absent"),
        ({"refused": True}, "it should have been refused"),
        ({"who": "bart"}, "it was refused: There is nobody"),
    ],
)
def test_a_step_that_falls_short_says_how(step, fault):
    (found,) = faults(doc_alone({**CHECK, "dice": "+000", **step}))
    assert found.startswith(f"step 1: {fault}")


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ({**CHECK, "dice": "+00"}, "more dice"),
        ({**CHECK, "dice": "+000 0"}, "too many dice"),
        ({**CHECK, "dice": "+00x"}, "not a die face"),
        ({"do": "deal", "dice": "0000", "cards": "AS"}, "more cards"),
        ({"do": "deal", "dice": "-000", "cards": "AS KS"}, "too many cards"),
        ({"do": "deal", "dice": "0000", "cards": "AS AS"}, "not in the pile"),
    ],
)
def test_dice_or_cards_that_do_not_fit_are_an_error_in_the_file(step, error):
    with pytest.raises(ScriptError, match=f"Step 2: .*{error}"):
        faults(doc_alone({"do": "start"}, step))
