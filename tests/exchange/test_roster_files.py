import contextlib
import csv
import io
import json
import re
import zipfile

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from combat.exchange.roster import grid, writing
from combat.exchange.roster.columns import known_columns
from combat.exchange.roster.reading import read_roster
from combat.rules.engine.fields import read
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal

DEADLANDS, TOYS = GAMES["deadlands"], GAMES["toys"]
CLEAN = """Name,Side,Agility,Health,Armour,Shootin'
Inés Vega,heroes,Great,Fair,0,Good
"Hob, the Younger",foes,Fair,Mediocre,2,
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))
EXCEL = """The cast;;;;;
;;;;;
NAME;side;agility;health;Armor;Shootin’
Inés Vega;Heroes;great;fair;0,00;good
Hob, the Younger;Foes;fair;mediocre;2;
;;;;;
""".replace("\n", "\r\n")
PASTED = """Name\tSide\tAgility\tHealth\tArmour\tShooting
Inés Vega \thero\tGreat (+2)\t0\t\t+1
Hob, the Younger\tfoe\t0.0\t−1\t2\t-"""


def workbook(*tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()


def sheets(content, game=DEADLANDS):
    raw = content.encode() if isinstance(content, str) else content
    return [sheet.model_dump(mode="json") for sheet in read_roster(game, raw).sheets]


def test_a_clean_file_gives_its_sheets_and_says_which_columns_are_skills():
    roster = read_roster(DEADLANDS, CLEAN.encode())
    ines, hob = roster.sheets
    assert (ines.name, ines.level("Agility"), ines.skills) == ("Inés Vega", 2, {"Shootin'": 1})
    assert (hob.side, hob.level("Health"), hob.armour, hob.skills) == ("foes", -1, 2, {})
    assert (roster.skills, roster.remarks) == (("Shootin'",), ())


SAME = {
    "excel": EXCEL.encode("cp1252"),
    "excel on a mac": EXCEL.replace("\r\n", "\r").encode("mac_roman"),
    "sep line": "sep=;\n" + EXCEL,
    "pasted": PASTED,
    "utf-16": PASTED.encode("utf-16"),
    "bom": CLEAN.encode("utf-8-sig"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "xlsx": workbook([["Read me"]], [["Cast"], [], *ROWS[:2], [*ROWS[2][:2], 0, -1.0, 2]]),
    "markdown": "```\n" + "\n".join(f"| {' | '.join(r)} |" for r in [ROWS[0], ["---"], *ROWS[1:]]),
    "fence": f"```csv\n{CLEAN}```",
    "numbered rows": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
    "headings again": CLEAN + CLEAN.splitlines()[0],
    "totals": CLEAN + "Total,,,,2,",
    "footnote": CLEAN + "\nMade on Tuesday",
    "remarks": CLEAN.replace("'\n", "',Remarks\n").replace("Good\n", "Good,checked\n"),
    "odd numbers": CLEAN.replace(",2,", ",2E+00,").replace("Great", "２").replace("Good", "Good."),
}


@pytest.mark.parametrize("form", SAME)
def test_however_it_was_saved_it_gives_the_same_sheets(form):
    assert sheets(SAME[form]) == sheets(CLEAN)


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        (SAME["totals"], "Row 4 was left out: “Total”."),
        (SAME["remarks"], "The column “Remarks” was left out."),
        ("Name,Side,Agilty\nAl,foes,Good", "If it means Agility"),
        ("Name\nAl", "all are heroes"),
    ],
)
def test_what_was_left_out_or_guessed_is_said(content, remark):
    assert remark in " ".join(read_roster(DEADLANDS, content.encode()).remarks)


BAD = {
    "Row 3, column D (Health): “Meh” is not a level": CLEAN.replace("Mediocre", "Meh"),
    "Row 2, column C (Agility): “(2)” can be read two ways": CLEAN.replace("Great", "(2)"),
    "Row 2, column B (Money): “1,250” can be read two ways": 'Name,Money\nAl,"1,250"',
    "Row 3, column B (Side): “npc” is not a side": CLEAN.replace("foes", "npc"),
    "Row 3: Armour must be at most 10": CLEAN.replace(",2,", ",11,"),
    "Row 2: Name is needed": CLEAN.replace("Inés Vega", ""),
    "Row 2, column C: “foes” has no heading": "Name,Side\nHob, the Younger,foes",
    "Row 2: a quotation mark is opened and never closed": 'Name,Side\n"Al,foes\nBo,foes',
    "column B and column C are both “Armour”": "Name,Armour,Armor\nAl,1,2",
    "Row 3: the id “al” is also in row 2": "Name,Id\nAl,al\nAlf,al",
    "is taken as a skill": "Name,Hat\nAl,Stetson",
    "No column is headed “Name”": "Who,Side\nAl,foes",
    "nobody under the headings": "Name,Side",
    "201 rows": "Name\n" + "Al\n" * 201,
    "at most 2 MB": "x" * (grid.LARGEST_FILE + 1),
    "old .xls": b"\xd0\xcf\x11\xe0",
    "damaged": workbook(ROWS)[:-40],
    "Row 2, column B: the formula has no saved result": workbook([["Name", "Bow"], ["Al", "=1"]]),
}


@pytest.mark.parametrize("sentence", BAD)
def test_a_bad_file_is_refused_with_the_row_and_the_cause(sentence):
    with pytest.raises(Refusal, match=re.escape(sentence)):
        sheets(BAD[sentence])


def test_a_workbook_that_unpacks_to_too_much_is_not_opened():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (grid.LARGEST_UNPACKED + 1))
    with pytest.raises(Refusal, match="once unpacked"):
        sheets(file.getvalue())


def test_lists_are_read_from_single_cells():
    (al,) = sheets("Name\tWeapons\nAl\tKnife, Revolver (state: drawn, loaded: 2)")
    assert [(w["kind"], w["loaded"]) for w in al["weapons"]] == [("melee", None), ("ranged", 2)]
    (bear,) = sheets("Name,Attacks,Reactions\nBear,Hug; Claw (Fence; Ripping),Fire: immune", TOYS)
    assert bear["attacks"][1] == {"name": "Claw", "skill": "Fence", "type": "Ripping"}
    assert bear["reactions"]["Fire"] == "immune"


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_ready_made_sheet_and_the_template_come_back_from_csv_unchanged(game):
    written = [sheet.model_dump(mode="json") for sheet in game.ready_made]
    assert sheets(writing.as_csv(game, game.ready_made), game) == written
    hero, foe = sheets(writing.template(game), game)
    assert (hero["side"], foe["side"], hero in written, foe in written) == ("heroes", "foes", 1, 1)


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "'=1", "a;=1+1", 'a;"=1', "＝1"]
)
def test_no_exported_cell_runs_as_a_formula_and_each_comes_back(text):
    written = {"name": text, "notes": f"one\n{text}", "gifts": [text]}
    sheet = read(DEADLANDS.types.sheet, written | {"skills": {text: "Good", "Armor": "Fair"}})
    file = writing.as_csv(DEADLANDS, [sheet])
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(file.decode("utf-8-sig"), newline=""), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if re.match(r"\s*[=+\-@＝]", cell)]
    assert sheets(file) == [sheet.model_dump(mode="json")]


def test_the_command_prints_the_sheets_as_json_without_a_database(tmp_path, capsys):
    (file := tmp_path / "cast.csv").write_text(CLEAN, "utf-8")
    call_command("roster", file, rules="deadlands")
    printed = capsys.readouterr()
    assert json.loads(printed.out)[0]["attributes"]["Agility"] == "Great"
    assert "Taken as skills: Shootin'" in printed.err
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("roster", tmp_path / "missing.csv", rules="toys")


games = st.sampled_from(list(GAMES.values()))
cells = st.text() | st.lists(
    st.sampled_from([*'()[]{};:,"\n -=', "Good", "2", "1e99", "Knife", "name", "Fire", "null"])
).map("".join)


@given(games, st.binary() | st.text().map(lambda text: f"Name,Side\n{text}".encode()))
def test_any_bytes_give_sheets_or_a_refusal(game, raw):
    with contextlib.suppress(Refusal):
        assert read_roster(game, raw).sheets


@given(games, st.data())
def test_any_cells_under_any_headings_give_sheets_or_a_refusal(game, data):
    titles = sorted(column.title for column in known_columns(game).values())
    filled = data.draw(st.dictionaries(st.sampled_from(titles) | cells, cells, max_size=3))
    text = io.StringIO()
    csv.writer(text).writerows([["Name", *filled], ["Al", *filled.values()]])
    with contextlib.suppress(Refusal):
        assert read_roster(game, text.getvalue().encode()).sheets


@given(st.integers(0, 10**6), st.integers(0, 10**6), st.binary(max_size=3))
def test_a_workbook_spoilt_inside_gives_sheets_or_a_refusal(part, at, junk):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(SAME["xlsx"])) as sound, zipfile.ZipFile(file, "w") as spoilt:
        for index, name in enumerate(sound.namelist()):
            content = bytearray(sound.read(name))
            if index == part % len(sound.namelist()):
                content[at % len(content) : at % len(content) + 2] = junk
            spoilt.writestr(name, bytes(content))
    with contextlib.suppress(Refusal):
        assert read_roster(DEADLANDS, file.getvalue()).sheets
