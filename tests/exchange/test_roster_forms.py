"""Rosters as GMs keep them: sideways, abbreviated, with costs, and in other encodings."""

import csv
import io
import re

import pytest

from combat.exchange.roster import writing
from combat.exchange.roster.encodings import ENCODINGS
from combat.exchange.roster.reading import read_roster
from combat.rules.engine.fields import read
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal

DEADLANDS, TOYS = GAMES["deadlands"], GAMES["toys"]
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def sheets(text, game=DEADLANDS):
    return [sheet.model_dump() for sheet in read_roster(game, text.encode()).sheets]


def only(heading, cell, game=DEADLANDS):
    (sheet,) = read_roster(game, f"Name\t{heading}\nAl\t{cell}".encode()).sheets
    return sheet


@each_game
def test_a_whole_cast_reads_the_same_sideways(game):
    upright, turned = writing.as_csv(game, game.ready_made).decode("utf-8-sig"), io.StringIO()
    csv.writer(turned).writerows(zip(*csv.reader(io.StringIO(upright)), strict=True))
    assert sheets(turned.getvalue(), game) == sheets(upright, game)
    assert "sideways" in " ".join(read_roster(game, turned.getvalue().encode()).remarks)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Kite,Top\nStrength,Good,Poor\nClimb,,Great",
        ",Kite,Top\nStrength,Good,Poor\nClimb,,Great",
        "Trait;Kite;Top\nSTR;Good;Poor\nSkills\nClimb;;Great",
        "The cast\n\n,Name,Kite,,Top\n,Strength,Good,,Poor\n,Climb,,,Great\n\nMade on Tuesday",
        "Strength,Good,Poor\nName,Kite,Top\nClimb,,Great\nJump,-,-",
        "Name,Kite,Top,Total\nStrength,1,-2,-1\nClimb,,2,2",
        "| Name | Kite | Top |\n|---|---|---|\n| Strength | Good | Poor |\n| Climb | | Great |",
        "| | Kite | Top |\n|---|---|---|\n| Strength | Good | Poor |\n| Climb | | Great |",
    ],
)
def test_sideways_layouts(text):
    assert sheets(text, TOYS) == sheets("Name,Strength,Climb\nKite,Good,\nTop,Poor,Great", TOYS)


@pytest.mark.parametrize(
    "text", ["Name,Juggling\nFaith,Good", "Name,Side\nStrength,foes\nLaw,foes", "Name\nHealth\nLaw"]
)
def test_characters_named_like_traits_stay_characters(text):
    names = [line.split(",")[0] for line in text.splitlines()[1:]]
    assert [sheet["name"] for sheet in sheets(text)] == names


def test_a_fault_in_a_sideways_sheet_is_placed_where_the_gm_sees_it():
    with pytest.raises(Refusal, match=re.escape("Column C, row 4 (Health): “Meh”")):
        sheets("Name,Al,Bo\nAgility,Good,Good\n\nHealth,Fair,Meh")


@pytest.mark.parametrize(
    ("game", "attribute", "headings"),
    [
        (DEADLANDS, "Agility", ["AGI", "Agl", "agil.", "Agility (AGI)"]),
        (DEADLANDS, "Health", ["HLTH", "HT", "Hea"]),
        (DEADLANDS, "Perception", ["PER", "Percep.", "PER (Perception)"]),
        (DEADLANDS, "Willpower", ["WIL", "Will", "WP"]),
        (TOYS, "Strength", ["STR", "Str.", "ST"]),
        (TOYS, "Repairability", ["REP", "Repairab."]),
        (TOYS, "Dexterity", ["DEX", "Dex:"]),
    ],
)
def test_an_attribute_may_be_abbreviated_and_the_preview_says_so(game, attribute, headings):
    for heading in headings:
        roster = read_roster(game, f"Name,{heading}\nAl,Great".encode())
        assert (roster.sheets[0].level(attribute), roster.skills) == (2, ())
        assert f"“{heading}” as {attribute}" in " ".join(roster.remarks)


def test_a_skill_that_begins_like_an_attribute_stays_a_skill():
    assert only("Repair", "Good", TOYS).skills == {"Repair": 1}
    assert only("Heal", "Good").skills == {"Heal": 1}
    assert only("Strength (lifting)", "Good").skills == {"Strength (lifting)": 1}
    assert only("Willpower\tWill", "Fair\tGood").skills == {"Will": 1}


def test_an_abbreviated_skill_is_pointed_out():
    assert "If it means Medicine" in read_roster(DEADLANDS, b"Name,Med.\nAl,Good").remarks[0]


@each_game
def test_a_level_may_be_followed_by_its_cost(game):
    for cell in ("Good (3)", "good[3]", "Good (3 pts)", "Good (+1) (3)", "Good (1)", "Good (0)"):
        assert only("Juggling", cell, game).skills == {"Juggling": 1}
    assert only("Juggling", "Terrible (−1)", game).skills == {"Juggling": -3}
    assert only("Skills", "Juggling: Great (4)", game).skills == {"Juggling": 2}
    for cell in ("Good (+2)", "Good (-1)", "Meh (3)"):
        with pytest.raises(Refusal, match="is not a level"):
            only("Juggling", cell, game)


def test_thousands_may_be_grouped_where_that_has_one_reading():
    for cell in ("1 250", "1\u00a0250", "1\u202f250", "1'250", "1’250", "$1,250", "1 250 $"):
        assert only("Money", cell).money == 1250
    for cell in ("1 250,5", "1,250.50", "1.250,50", "1 250.500"):
        assert only("Money", cell).money == 1250.5
    for cell in ("1,250", "1.250", "12 50", "1,250,5", "1 250 5"):
        with pytest.raises(Refusal, match=r"two ways|not a number"):
            only("Money", cell)


@each_game
@pytest.mark.parametrize("name", ["Total", "Sum", "Average", "Subtotal"])
def test_a_last_character_named_like_a_total_comes_back_from_our_export(game, name):
    cast = [read(game.types.sheet, {"name": each}) for each in ("Al", name)]
    assert [s.name for s in read_roster(game, writing.as_csv(game, cast)).sheets] == ["Al", name]


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Нелли"), ("cp1250", "Łucja"), ("cp932", "ポチ")]
)
def test_the_preview_reads_a_file_in_the_encoding_that_the_gm_names(gm, encoding, name):
    file = f"Name,Strength\n{name},Good".encode(encoding)
    guessed = gm.post("roster/preview", file=file).text
    assert name not in guessed
    assert ENCODINGS[encoding] in guessed
    named = gm.post("roster/preview", file=file, encoding=encoding).text
    assert f"<b>{name}</b>" in named
    assert f'value="{encoding}" selected' in named


def test_unicode_is_read_as_it_is_and_no_encoding_is_offered(gm):
    page = gm.post("roster/preview", file="Name\nНелли".encode(), encoding="cp1251").text
    assert "<b>Нелли</b>" in page
    assert 'name="encoding"' not in page


@pytest.mark.parametrize(
    ("encoding", "problem"), [("cp1251", "Line 2 is not Cyrillic"), ("rot13", "from the list")]
)
def test_a_wrong_encoding_is_refused_and_another_can_be_picked(gm, encoding, problem):
    page = gm.post("roster/preview", file=b"Name\nA\x98", encoding=encoding).text
    assert problem in page
    assert 'name="encoding"' in page
    assert 'name="sheets"' not in page


def test_every_encoding_on_offer_reads_a_roster():
    for encoding in ENCODINGS:
        assert read_roster(TOYS, b"Name,Notes\nAl,\xc4\xc4", encoding).sheets[0].name == "Al"
