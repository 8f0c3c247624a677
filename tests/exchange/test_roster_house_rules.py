"""Spreadsheets of plain Fudge sheets, read by a campaign's own ladder and traits."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from combat.exchange.roster.reading import read_roster
from combat.exchange.roster.writing import as_csv
from combat.rules.games import GAMES
from combat.rules.refusal import Malformed

FUDGE = GAMES["fudge"]
SETTINGS = {
    "ladder": ["Awful", "Weak", "Meh", "Plain", "Sharp", "Very Sharp", "Epic"],
    "attributes": ["Power", "Size", "Stamina", "Stature", "Scale", "Gift"],
    "skills": ["Sword", "Shield", "Dodge"],
    **dict.fromkeys(("strength", "toughness", "initiative", "courage"), "Power"),
}
OWN = FUDGE.house_rules.edition_from(SETTINGS)


def one(text, game=FUDGE):
    (sheet,) = read_roster(game, text.encode()).sheets
    return sheet


@pytest.mark.parametrize("game", [FUDGE, OWN], ids=["default", "attributes named as fields"])
def test_a_download_reads_back_as_the_same_sheets(game):
    weapons = [{"name": "Sword +1"}, {"name": "Bow +1", "range": 9}]
    odd = {"weapons": weapons, "skills": {"Range": "0", "Shield": "1", "XP": "1"}}
    sheets = (*game.ready_made, game.types.sheet(name="Odd", **odd))
    assert read_roster(game, as_csv(game, sheets)).sheets == sheets


@pytest.mark.parametrize(
    ("cell", "skill", "damage", "yards"),
    [
        ("Bow +2", "Bow", 2, None),
        ("Bow +2 (range 20)", "Bow", 2, 20),
        ("Bow +2 (Archery)", "Archery", 2, None),
        ("Bow (−1)", "Bow", -1, None),
        ("Bow (Archery, 2, 20)", "Archery", 2, 20),
        ("Bow (+2, 20 yards)", "Bow", 2, 20),
        ("Bow (range 20 yd, damage 2, Archery)", "Archery", 2, 20),
        ("Bow (range: 20 yards, damage: +2)", "Bow", 2, 20),
    ],
)
def test_a_weapon_is_read_as_people_write_it_in_a_cell_or_a_stat_block(cell, skill, damage, yards):
    for text in (f'Name,Weapons\nAl,"{cell}"', f"Al\nStrength: Good\nWeapons: {cell}"):
        (bow,) = one(text).weapons
        assert (bow.name, bow.skill, bow.damage, bow.range) == ("Bow", skill, damage, yards)


def test_a_weapons_details_and_the_points_may_have_columns_of_their_own():
    sheet = one("Name,Damage,Weapon,Range,Weapon skill,XP,FP,Scale\nAl,+2,Sling,9,Throwing,4,3,−1")
    assert sheet.weapons == one('Name,Weapons\nAl,"Sling (Throwing, 2, 9)"').weapons
    assert (sheet.experience, sheet.fudge_points, sheet.scale, sheet.skills) == (4, 3, -1, {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Weapons,Damage\nAl,Bow; Axe,2", r"column C \(Damage\): it needs one weapon"),
        ("Name,Weapons,Damage\nAl,Bow +1,2", "has its damage"),
        ('Name,Weapons\nAl,"Bow (+1, +2)"', "damage is given twice"),
        ("Name,Sword\nAl,Great", "“Great” is not a level. Use Awful"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, cause):
    with pytest.raises(Malformed, match=cause):
        one(text, OWN)


def test_a_level_in_the_place_of_a_weapons_skill_is_pointed_out():
    remarks = read_roster(FUDGE, b"Name,Weapons\nAl,Sword (Good)").remarks
    assert "Al: Sword uses a skill called “Good”" in remarks[0]


def test_a_campaigns_own_traits_are_told_from_the_sheets_fields():
    sheet = one("Name,Power,Powers,Shield,Sheet scale,Sta\nAl,Very Sharp,Bolt,Sharp,2,Epic", OWN)
    assert (sheet.attributes["Power"], sheet.skills) == (2, {"Shield": 1, "Sta": 3})
    assert (sheet.shield, sheet.scale, sheet.powers[0].roll.difficulty) == (0, 2, "Plain")
    assert one("Name,Shield\nAl,2", OWN).shield == 2


@pytest.mark.parametrize("text", ["Name,Power,Powers\nAl,Epic,Zap", "Al\nPower: Epic\nPowers: Zap"])
def test_the_command_goes_by_a_ruleset_file_and_its_powers(tmp_path, text):
    cast, ruleset, out = tmp_path / "cast", tmp_path / "ours.json", io.StringIO()
    cast.write_text(text)
    zap = {"power": {"name": "Zap", "effects": [{"damage": 3}]}}
    stamp = {"format": "phudge-ruleset", "version": 1, "name": "Ours", "rules": "fudge"}
    ruleset.write_text(json.dumps(stamp | {"settings": SETTINGS, "powers": [zap]}))
    call_command("roster", cast, rules="fudge", ruleset=ruleset, stdout=out, stderr=io.StringIO())
    (sheet,) = json.loads(out.getvalue())
    assert sheet["attributes"]["Power"] == "Epic"
    assert sheet["powers"][0]["effects"] == [{"damage": "3"}]
    with pytest.raises(CommandError, match="is for “fudge”, and not “toys”"):
        call_command("roster", cast, rules="toys", ruleset=ruleset)
