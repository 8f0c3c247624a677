"""A condition of -1 on a trait gives every roll, and its odds, as one level less would."""

import pytest

from tests.support.powers import MARK, duel, fighting, power

GUN = {"name": "Revolver", "kind": "ranged", "rate": 3, "state": "drawn"}
ARMED = {"deadlands": {"weapons": [GUN, "Derringer"]}, "toys": {"attacks": [{"name": "Claw"}]}}
AT_BART = {"target": "bart"}
ZAP = {"do": "use", "power": "Zap", "targets": ["bart"]}
CHECK = {"do": "check", "trait": "Sneak", "difficulty": "Fair"}
CONTEST = {"do": "contest", "trait": "Sneak", "against": "Search", **AT_BART}
IN_BOTH = [("ada", "Sneak", CHECK), ("ada", "Sneak", ZAP), ("bart", "Search", ZAP)]
IN_BOTH += [("bart", "Climb", ZAP)]
IN_DEADLANDS = [
    ("ada", "Shootin'", {"do": "shoot", "weapon": "Revolver", "targets": ["bart"]}),
    ("ada", "Quick Draw", {"do": "quick_draw", "weapon": "Derringer"}),
    ("ada", "Fightin'", {"do": "strike", **AT_BART}),
    ("ada", "Sneak", CONTEST),
    ("bart", "Search", CONTEST),
    ("ada", "Medicine", {"do": "medicine", **AT_BART}),
    ("ada", "Bolt", {"do": "cast", "hex": "Bolt", **AT_BART}),
]
IN_TOYS = [
    ("ada", "Brawl", {"do": "attack", "attack": "Claw", **AT_BART}),
    ("bart", "Dodge", {"do": "attack", "attack": "Claw", **AT_BART}),
    ("ada", "Repair", {"do": "repair", "level": "light", "materials": True, **AT_BART}),
]


def table_with(rules, who, trait, level):
    skills = {"ada": {"Sneak": "Superb"}, "bart": {}}
    resisted = MARK | {"resist": {"trait": "Climb", "difficulty": "Fair"}}
    zap, own = power(resisted, roll={"trait": "Sneak", "against": "Search"}), {}
    if trait == "Bolt":
        own["hexes"] = [{"name": "Bolt", "level": level, "effects": [MARK]}]
    else:
        skills[who][trait] = level
    own |= ARMED[rules]
    table = duel(zap, rules=rules, bart={"skills": skills["bart"]}, skills=skills["ada"], **own)
    if trait not in {"Medicine", "Repair"}:
        return fighting(table)
    table.do("wound", "bart", level=table.game.ruleset.track.levels[1])
    return table


def chances_and_results(table, command):
    arguments = dict(command)
    do = arguments.pop("do")
    odds = table.preview(do, "ada", **arguments).odds
    table.do(do, "ada", luck=1, **arguments)
    return [(o.chance, o.bands, o.also) for o in odds], [roll.result for roll in table.rolls]


@pytest.mark.parametrize(
    ("rules", "who", "trait", "command"),
    [("deadlands", *case) for case in IN_BOTH + IN_DEADLANDS]
    + [("toys", *case) for case in IN_BOTH + IN_TOYS],
)
def test_it_reaches_the_roll_and_its_odds(rules, who, trait, command):
    tables = [table_with(rules, who, trait, level) for level in ("Good", "Fair", "Good")]
    tables[0].do("add_condition", who, name="Weary", modifier=-1, on=[trait])
    weary, lower, fresh = (chances_and_results(table, command) for table in tables)
    assert weary == lower
    assert weary[0] != fresh[0]
    assert weary[1] != fresh[1]
