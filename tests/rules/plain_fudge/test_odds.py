"""The odds that are shown, against playing the attack out with every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from combat.rules.chance import Script, ScriptError
from combat.rules.engine import runner
from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM
from tests.rules.plain_fudge.arena import dice, fight
from tests.support.powers import on_floor
from tests.support.rehearsal import ANN

WAYS = Counter(map(sum, product((-1, 0, 1), repeat=4)))
STEEP = [
    {"name": "Nick", "from": 2},
    {"name": "Gash", "from": 3},
    {"name": "Out", "from": 6, "down": True},
]


def every_ending(table, command, totals=()):
    """Another roll is added for as long as the command asks for more dice."""
    try:
        yield runner.perform(table.game, table.state, command, GM, Script(dice(*totals))), 1
    except ScriptError:
        for total, ways in WAYS.items():
            for outcome, chance in every_ending(table, command, (*totals, total)):
                yield outcome, chance * Fraction(ways, 81)


def what_came_of(before, outcome):
    was, now = before.combatants["bart"], outcome.state.combatants["bart"]
    if not outcome.told[0].event.hit:
        return "miss"
    if now.status == "dead" or now.knocked_out:
        return "dead" if now.status == "dead" else was.sheet.ruleset.track.down_at
    return now.wounds[-1].level if len(now.wounds) > len(was.wounds) else "none"


@pytest.mark.parametrize(
    ("ada", "bart", "settings", "arguments", "wounds"),
    [
        ({}, {"shield": 1, "armour": 3}, {}, {}, ()),
        (
            {"skills": {"Sword": "Poor"}},
            {"skills": {"Dodge": "Terrible"}},
            {"graze": False},
            {},
            (),
        ),
        ({"scale": 4}, {}, {}, {}, ("hurt", "scratch")),
        ({"scale": 4}, {}, {"damage_roll": True}, {}, ("near_death",)),
        ({}, {"armour": 5}, {"damage_roll": True}, {}, ()),
        ({"shield": 1}, {}, {"combat": "simultaneous", "wounds": STEEP}, {}, ("nick",)),
        ({}, {}, {"combat": "simultaneous"}, {"blow": "pulled"}, ("scratch",)),
        ({}, {}, {"damage_roll": True}, {"weapon": "Bow", "cover": 1}, ("very_hurt",)),
        ({"skills": {}}, {}, {}, {"weapon": "Bow", "difficulty": "Terrible", "modifier": 1}, ()),
    ],
)
def test_the_odds_are_those_of_playing_it_out(ada, bart, settings, arguments, wounds):
    table = fight(ada | {"fudge_points": 1}, bart, **settings)
    table.do("spend_point", "ada")
    for level in wounds:
        table.do("wound", "bart", level=level)
    command = runner.parse(
        table.game, {"do": "attack", "who": "ada", "target": "bart", **arguments}
    )
    found, answered = Counter(), 0
    for outcome, chance in every_ending(table, command):
        found[what_came_of(table.state, outcome)] += chance
        answered += chance * any(getattr(told.event, "is_answer", 0) for told in outcome.told)
    (odds,) = runner.preview(table.game, table.state, command, GM).odds
    assert {band.key: band.chance for band in odds.bands} == found
    assert (odds.chance, sum(band.chance for band in odds.also)) == (1 - found["miss"], answered)
    assert perceive(table.game, table.state, GM).aims(command)[0].chance == odds.chance


def test_each_foe_is_marked_with_its_range_and_chance():
    table = fight()
    for name in ("Cole", "Dirk"):
        table.do("add", sheet={"id": name.lower(), "name": name, "side": "foes"})
    on_floor(table, ada=[1, 10], bart=[4, 10], cole=[10, 10], dirk=[30, 10])
    shot = runner.parse(
        table.game, {"do": "attack", "who": "ada", "target": "bart", "weapon": "Bow"}
    )
    aims = perceive(table.game, table.state, ANN).aims(shot)
    assert [(aim.chance, aim.terms, aim.is_out_of_reach) for aim in aims] == [
        (Fraction(50, 81), ("within range",), False),
        (Fraction(31, 81), ("long range",), False),
        (None, ("out of range",), True),
    ]
