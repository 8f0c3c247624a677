"""Characters as text, in the ways that people keep them, and back out again."""

import contextlib
import json
import re

import pytest
from django.core.management import call_command
from hypothesis import assume, given
from hypothesis import strategies as st

from combat.exchange.roster.reading import read_roster
from combat.exchange.roster.stat_blocks.reading import MOST_ENTRIES
from combat.exchange.roster.stat_blocks.writing import as_text
from combat.rules.engine.fields import read
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal

DEADLANDS, TOYS = GAMES["deadlands"], GAMES["toys"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
CRAB = {
    "name": "Tin Crab",
    "attributes": {"Durability": "Great", "Mobility": "Poor"},
    "skills": {"Brawl": "Good", "Tap Dance": "Mediocre"},
    "gifts": ["Fire immunity", "Resistant to Poking"],
    "faults": ["Loud"],
    "reactions": {"Fire": "immune", "Poking": "resistant"},
}
GIFTS = "Gifts: Fire immunity, Resistant to Poking\nFaults: Loud"
LAYOUTS = {
    "bullets": "Tin Crab\nAttributes:\n- Durability: Great\n- Mobility: Poor\nSkills:\n"
    "- Brawl: Good\n- Tap Dance: Mediocre\nGifts:\n- Fire immunity\n- Resistant to Poking\n"
    "Faults:\n- Loud",
    "lines": "Tin Crab\n\nATTRIBUTES\nDurability Great\nMobility Poor\n\nSKILLS\nbrawl good\n"
    "Tap Dance Mediocre\n\nGIFTS\nFire immunity\nResistant to Poking\n\nFAULTS\nLoud",
    "wiki": "==Tin Crab==\n'''Attributes'''\n:Durability: Great\n:Mobility: Poor\n;Skills\n"
    "*[[Skills|Brawl]]: ''Good''\n*Tap Dance: Mediocre<br>\n===Gifts===\n* Fire immunity\n"
    "* Resistant to Poking\n'''Faults:''' Loud\n----",
    "markdown": "## Tin Crab\n\n### Attributes\n\n* **Durability:** Great\n* **Mobility**: *Poor*\n"
    "\n**Skills**\n1. Brawl — Good\n2. Tap Dance – Mediocre\n\n"
    "**Gifts:** Fire immunity; Resistant to Poking\n\n__Faults__: Loud.",
    "a table": "# Tin Crab\n| Attribute | Level |\n|---|---|\n| Durability | Great |\n"
    f"| Mobility | Poor |\n\nSkills: Brawl (Good), Tap Dance [Mediocre]\n{GIFTS}",
    "forum": "[b]Tin Crab[/b]\n[u]Attributes[/u]\n[list]\n[*]Durability = Great\n[*]Mobility - Poor"
    f"\n[/list]\nSkills - Brawl-Good, Tap Dance at Mediocre\n{GIFTS}",
    "one line": "Tin Crab, Durability Great, Mobility Poor, Brawl Good, Tap Dance Mediocre, "
    "Gifts: Fire immunity, Resistant to Poking, Faults: Loud",
    "one labelled line": "Tin Crab: Attributes: Great Durability, Poor Mobility. Skills: Good "
    "Brawl, Mediocre Tap Dance; Gifts: Fire immunity, and Resistant to Poking. Faults: Loud.",
    "costs": "Name: Tin Crab\nAttributes (2 free levels, 0 taken)\n\tDurability......Great (2)\n"
    "\tMobility......Poor (-2)\nSkills: (30 levels)\n\tBrawl:\tGood [3]\n"
    f"\tTap Dance:\tMediocre (−1) [1 pt]\n{GIFTS}",
    "numbers": f"Tin Crab\nDUR +2 MOB –2\nSkills: +1 Brawl, Tap Dance: -1 (Mediocre)\n{GIFTS}",
    "by level": "Tin Crab\nGreat (+2): Durability\nPoor Mobility (-2)\nSkills\nGood: Brawl\n"
    f"Mediocre – Tap Dance\n{GIFTS}",
    "wrapped": "Tin Crab\nAttributes: Dur. Grt,\n  Mobility Poor\nSkills: Brawl Gd, Tap Dance "
    "Mediocre\nGifts: Fire\nimmunity, Resistant to\n  Poking\nFlaws: Loud",
}


def roster(text, game=TOYS, **options):
    return read_roster(game, text.encode(), **options)


def one(text, game=TOYS):
    (sheet,) = roster(text, game).sheets
    return sheet


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_toy(layout):
    assert one(LAYOUTS[layout]) == read(TOYS.types.sheet, CRAB)


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n---\n\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_several_are_told_apart(layout, between):
    names = ["Tin Crab", "Good Sam", "Bandit 2", "Hob, the Younger"]
    text = between.join(LAYOUTS[layout].replace("Tin Crab", name) for name in names)
    assert list(roster(text).sheets) == [read(TOYS.types.sheet, CRAB | {"name": n}) for n in names]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_however_it_was_saved(encoding):
    text = LAYOUTS["markdown"].replace("Tin Crab", "Inés").replace(" Great", "\xa0Great ")
    (sheet,) = read_roster(TOYS, text.replace("\n", "\r\n").encode(encoding)).sheets
    assert sheet == read(TOYS.types.sheet, CRAB | {"name": "Inés"})


@every_game
def test_each_game_reads_its_own_traits(game):
    first, words = game.ruleset.attributes[0], game.ruleset.ladder.words
    sheet = one(
        f"Al\n{first}: {words[-2 if game is TOYS else -1]}\nSkills: {words[1]}: Jig, Reel", game
    )
    assert sheet.attributes[first] == game.ruleset.attribute_range[1]
    assert sheet.shown["skills"] == {"Jig": words[1], "Reel": words[1]}


def test_the_rest_of_a_gunfighters_sheet():
    sheet = one(
        "Nell (foe)\nAgility Great, Shooting Good, Armor 2\nEdges: Keen (Perception), Tall (very)\n"
        "Weapons: Revolver (state: drawn), Knife\nHexes: Bolt Good\nPowers: Dynamite (uses: 5)\n"
        "Money: $1,250\nEquipment: rope, a mule\nSecrets: Wanted\n\nin Texas",
        DEADLANDS,
    )
    assert (sheet.name, sheet.side, sheet.armour, sheet.money) == ("Nell", "foes", 2, 1250)
    assert sheet.skills == {"Shootin'": 1}
    assert [(g.name, g.trait) for g in sheet.gifts] == [("Keen", "Perception"), ("Tall (very)", "")]
    assert [(w.name, w.state) for w in sheet.weapons] == [
        ("Revolver", "drawn"),
        ("Knife", "holstered"),
    ]
    assert (sheet.level("Bolt"), sheet.power("Dynamite").uses) == (1, 5)
    assert (sheet.gear, sheet.private_notes, sheet.notes) == (
        "rope, a mule",
        "Wanted\n\nin Texas",
        "",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Gifts & Faults\n- Fault: Loud\n- Shiny\n- Slow (fault)",
        "Gifts and faults (2 free): Shiny (gift), Loud [fault], Slow - flaw",
        "== Faults/Gifts ==\n- Loud\n+ Shiny\n- Slow",
    ],
)
def test_gifts_and_faults_under_one_heading_are_told_apart(text):
    found = roster(f"Crab\nDurability: Great\n{text}", side="heroes")
    (crab,) = found.sheets
    assert (crab.gifts, crab.faults, crab.notes) == (("Shiny",), ("Loud", "Slow"), "")
    doubt = "Taken as gifts of Crab: “Shiny”. For a fault, add “(fault)”."
    assert found.remarks == ((doubt,) if "- Shiny" in text else ())


def test_a_fault_may_begin_with_a_word_that_elsewhere_begins_the_notes():
    (crab,) = roster("Crab\nFaults:\n- Secret: a spy\n- Loud\n- GM notes: the killer").sheets
    assert (crab.faults, crab.private_notes) == (("Secret: a spy", "Loud"), "the killer")


def test_an_awkward_name_is_copied_in_quotation_marks():
    skills = {"Brawl": "Good", "Lore, Attic": "Great"}
    sheet = read(
        TOYS.types.sheet, {"name": "Crab", "skills": skills, "gifts": ["Shiny", "*Lucky*"]}
    )
    text = as_text(TOYS, sheet)
    assert '- Brawl: Good\n- "Lore, Attic": Great\nGifts:\n- Shiny\n- "*Lucky*"\n' in text


def test_words_in_brackets_after_a_label_are_not_lost():
    assert "at night" in one("Al\nSkills (at night):\n- Hide Good").notes


def test_a_campaigns_own_ladder_and_attributes_are_read_and_written():
    rules = GAMES["fudge"].house_rules
    ladder = ["Awful", "Bad", "Meh", "So-so", "Good", "Very Good", "Top"]
    roles = dict.fromkeys(("strength", "toughness", "initiative", "courage"), "Body")
    game = rules.edition_from({"ladder": ladder, "attributes": ["Body", "Mind"], **roles})
    sheet = one("Al\nVery Good Body, Mind So-so\nSkills: Shield Very Good (4)\nScale +1", game)
    assert (sheet.attributes, sheet.skills) == ({"Body": 2, "Mind": 0}, {"Shield": 2})
    assert sheet.scale == 1
    assert one(as_text(game, sheet), game) == sheet


def test_an_attacks_type_is_not_taken_for_its_skill():
    sheet = one("Al\nAttacks:\n- Claw (Ripping)\n- Pin: Fence, Poking")
    assert [(a.skill, a.type) for a in sheet.attacks] == [("Brawl", "Ripping"), ("Fence", "Poking")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Agility: Grate", "“Grate” is not a level"),
        ("Agility: Great (+1)", "the number of “Great (+1)” differ"),
        ("Agility (2)", "two ways"),
        ("Agility - 1", "two ways"),
        ("Strength: Poor", "has Strength already"),
        ("Initiative: Great", "works Initiative out"),
        ("Armour: 11", "at most 10"),
        ("Weapons: Ray gun", "not on the table's list"),
        ("Powers: Juggle fire", "no power called"),
        ("Side: npc", "not a side"),
        ("Age: 3", ""),
        ("Good with horses", ""),
        ("Tall, dark and smells good", ""),
    ],
)
def test_what_is_not_understood_is_said_and_kept_and_changes_nothing_else(line, cause):
    found = roster(f"Al\nStrength: Good\n{line}", DEADLANDS)
    assert found.sheets == (one(f"Al\nStrength: Good\nNotes: {line}", DEADLANDS),)
    (remark,) = found.remarks
    assert remark.startswith(f"Line 3: “{line}” was not understood")
    assert cause in remark


def test_a_title_a_short_form_and_a_doubtful_skill_are_pointed_out():
    found = roster(
        "# The Attic\n## Al\nAttributes: STR Med, Durabilty Good\nSkills: Hide Good (in bed)"
    )
    assert found.skills == ("Durabilty",)
    assert found.sheets[0].skills == {"Durabilty": 1, "Hide": 1}
    said = " ".join(found.remarks)
    for words in (
        "“The Attic”",
        "“STR” as Strength",
        "“Med” as Mediocre",
        "means Durability",
        "in bed",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("gift", "reactions"),
    [
        ("Fire immunity (1)", {"Fire": "immune"}),
        ("Fireproof", {"Fire": "immune"}),
        (
            "Resistant to Smashing, Poking and Acid damage",
            dict.fromkeys(("Crushing", "Poking", "Acid"), "resistant"),
        ),
        (
            "Cloth (vulnerable to fire, resists crushing)",
            {"Fire": "vulnerable", "Crushing": "resistant"},
        ),
        ("Vulnerability: Water", {"Water": "vulnerable"}),
        ("Not immune to Water", {"Water": "normal"}),
        ("Immune to Fire, when wet", {}),
        ("Hates anyone immune to fire", {}),
        ("Immune to poison", {}),
        ("Not resistant to Acid", {}),
    ],
)
def test_a_gift_becomes_a_reaction_only_if_it_plainly_states_one(gift, reactions):
    for text in (f"Al\nGifts:\n- {gift}", f'Name,Faults\nAl,"{gift}"'):
        found = roster(text)
        assert (
            found.sheets[0].reactions == TOYS.types.sheet(name="Al", reactions=reactions).reactions
        )
        said = [f"{to} to {on}" for on, to in reactions.items()] or ["sets no reaction"]
        assert all(words in found.remarks[0] for words in said)


def test_a_reaction_that_is_given_outright_stands():
    found = roster(
        "Al\nGifts: Immune to Crushing, Fire, and Acid, Shiny\nReactions: smashing: normal"
    )
    assert found.sheets[0].gifts == ("Immune to Crushing, Fire, and Acid", "Shiny")
    assert [found.sheets[0].reactions[on] for on in ("Crushing", "Acid")] == ["normal", "immune"]
    assert "stays normal to Crushing" in found.remarks[1]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name\nGreat Strength\nGifts", ["Great Strength", "Gifts"]),
        ("Skills: as in the book\nName,Skills\nAl,Hide: Good", ["Al"]),
        ("Name:\tAl\nStrength:\tGood", ["Al"]),
    ],
)
def test_a_spreadsheet_that_looks_like_a_stat_block_is_still_one(text, names):
    found = roster(text)
    assert ([sheet.name for sheet in found.sheets], found.is_text) == (names, False)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Attributes:\nStrength: Good", "Line 1 comes before any name"),
        ("Dear diary,\nit rained.", "no line gives a trait"),
        ("Al\nGifts: " + ", ".join(map(str, range(21))), "Line 1 (Al): Gifts has too many"),
        ("Name: Al\n" * 201, "201 characters"),
        ("Al\nGifts: " + "," * MOST_ENTRIES, "Paste fewer"),
        ("Name,Skills,Hide\nAl,Brawl: Good,Grate", "Row 2, column C"),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_cause(text, sentence):
    with pytest.raises(Refusal, match=re.escape(sentence)):
        roster(text)


def test_the_command_prints_the_same_as_for_a_spreadsheet(tmp_path, capsys):
    printed = []
    for text in (
        "Al\nStrength: Good\nGifts: Fire immunity",
        "Name,Strength,Gifts\nAl,Good,Fire immunity",
    ):
        (tmp_path / "cast").write_text(text)
        call_command("roster", tmp_path / "cast", rules="toys")
        out, said = capsys.readouterr()
        assert "Al is immune to Fire" in said
        printed.append(json.loads(out))
    assert printed[0] == printed[1]


@every_game
def test_every_ready_made_sheet_copies_as_plain_words_and_comes_back(game):
    texts = [as_text(game, sheet) for sheet in game.ready_made]
    assert not re.search(r'^[\w ]+: ["\[{]', "".join(texts), re.MULTILINE)
    assert roster("\n".join(texts), game).sheets == tuple(game.ready_made)


AWKWARD = (
    *("Name", "Gifts:", "Skills", "Notes: ", "Strength", "Good", "Great", "Fire immunity", "none"),
    *("Armour 2", "Initiative", "Al", "é", "e\u0301", "\u200b", "\u2028", "+1", "2", "'''", "**"),
    *' \n\t,;:.-–()[]{}"\\#>|=',
)
words = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join) | st.text(
    max_size=8
)


@given(st.sampled_from(list(GAMES)), st.data())
def test_any_sheet_pastes_back_the_same(rules, data):
    game = GAMES[rules]
    levels = st.sampled_from(game.ruleset.ladder.words)
    changes = {
        **dict.fromkeys(("name", "notes", "private_notes", "gear", "defence"), words),
        **dict.fromkeys(("gifts", "faults", "materials"), st.lists(words, max_size=2)),
        "skills": st.dictionaries(words, levels, max_size=2),
        "side": st.sampled_from(("heroes", "foes", "bystanders")),
        "money": st.floats(-1e9, 1e9),
    }
    start = sheet = data.draw(st.sampled_from(game.ready_made))
    for field in data.draw(st.lists(st.sampled_from(sorted(changes)), min_size=1, max_size=4)):
        with contextlib.suppress(Refusal):
            sheet = read(type(sheet), sheet.model_dump() | {field: data.draw(changes[field])})
    assume(sheet != start)
    assert roster(as_text(game, sheet), game).sheets == (sheet,)


@given(st.sampled_from(list(GAMES)), st.data())
def test_any_text_gives_sheets_or_a_refusal(rules, data):
    game = GAMES[rules]
    labels = [f"\n{field.replace('_', ' ')}: " for field in game.types.sheet.model_fields]
    text = "".join(data.draw(st.lists(st.sampled_from([*labels, "\nHex effects: "]) | words)))
    with contextlib.suppress(Refusal):
        assert read_roster(game, f"Al\nSide: foes\n{text}".encode(errors="replace")).sheets
