"""Powers, and hexes' effects, in a spreadsheet."""

import pytest
from hypothesis import given, seed, settings

from combat.exchange.roster.reading import read_roster
from combat.exchange.roster.writing import as_csv
from combat.rules.games import GAMES
from combat.rules.powers.reading import read_power
from combat.rules.powers.ready_made import ready_made_powers
from combat.rules.refusal import Malformed
from tests.support.power_strategies import powers
from tests.support.powers import DYNAMITE

DEADLANDS = GAMES["deadlands"]
BANG = read_power(DEADLANDS, DYNAMITE | {"name": "Bang"})


def typed(cell, heading="Powers"):
    return read_roster(DEADLANDS, f"Name\t{heading}\nAda\t{cell}".encode(), "", [BANG])


def through_a_file(game, *sheets):
    again = read_roster(game, as_csv(game, sheets)).sheets
    assert [sheet.shown for sheet in again] == [sheet.shown for sheet in sheets]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_power_reads_back_the_same(game):
    @seed(2)
    @settings(max_examples=25, deadline=None, database=None)
    @given(powers(game))
    def check(one):
        through_a_file(game, game.types.sheet(name="Ada", powers=[one]))

    check()


def test_a_hex_keeps_its_effects_and_a_skill_called_powers_stays_one():
    effects = [{"damage": "Good"}, {"damage": "Superb", "hand": "Flush"}]
    hexes = [{"name": "Bolt", "aim": {"range": 20}, "effects": effects}, {"name": "Hunch"}]
    skills = {"Powers": "Good", "Power": "Great"}
    sheet = DEADLANDS.types.sheet(name="Ada", hexes=hexes, skills=skills, powers=[BANG])
    through_a_file(DEADLANDS, sheet, DEADLANDS.types.sheet(name="Bo"))
    written = as_csv(DEADLANDS, [sheet]).decode()
    assert "Bolt (aim: one (range: 20), damage: Good, damage: Superb (hand: Flush))" in written
    assert "Bang (uses: 2, roll: Agility (Fair), aim: burst (size: 5, range: 15), dam" in written


def test_a_name_is_the_librarys_power_with_any_details_changed():
    ready = ready_made_powers(DEADLANDS)[0]
    roster = typed(f"bang (Uses: 5), {ready.name.upper()}")
    assert roster.sheets[0].powers == (BANG.model_copy(update={"uses": 5}), ready)
    assert roster.skills == ()


def test_a_power_can_be_typed_loosely():
    cell = "Howl(Aim: Cone(6), cost:d6, condition:Afraid (modifier: −1, resist: Guts (good)))"
    afraid = {"name": "Afraid", "modifier": -1}
    effect = {"condition": afraid, "resist": {"trait": "Guts", "difficulty": "Good"}}
    howl = {"name": "Howl", "aim": {"shape": "cone", "size": 6}, "wind": "d6", "effects": [effect]}
    assert typed(cell).sheets[0].powers == (read_power(DEADLANDS, howl),)


@pytest.mark.parametrize("heading", ["Power", "Powers"])
def test_a_level_under_that_heading_is_still_a_skill(heading):
    roster = typed("Great", heading)
    assert (roster.sheets[0].skills, roster.skills) == ({heading: 2}, (heading,))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("Bnag", "the library has no power called “Bnag”"),
        ("Zap (damage: Fair", "the bracket after “Zap” is never closed"),
        ("Zap (damage: Lots)", "“Lots” is not a level"),
        ("Zap (text: Loud, and long)", "“and long” has no label"),
        ("Zap (text: a: b)", "a colon too many"),
        ("Zap)", "a bracket is out of place"),
        ("Zap" + " (a: b" * 50, "too many brackets"),
        ("Bang; Bang", "listed twice"),
    ],
)
def test_a_bad_cell_is_refused_with_its_row_and_cause(cell, cause):
    with pytest.raises(Malformed, match=r"^Row 2") as refused:
        typed(cell)
    assert cause in refused.value.reason
