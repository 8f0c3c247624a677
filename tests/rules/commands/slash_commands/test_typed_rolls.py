"""A roll typed into the chat is the roll that was meant, or a refusal."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.engine.events import Event
from combat.rules.refusal import Refusal
from tests.support.chat import HOST, ChatTable
from tests.support.rehearsal import foe, hero

SKILLS = {"Guts": "Good", "Great Sword": "Mediocre", "Lore": "Great", "Lore of Beasts": "Superb"}
SKILLS |= {"Rank 1": "Great", "Rank": "Fair", "Стрельба": "Good"}


@pytest.fixture(params=["deadlands", "toys"])
def table(request):
    nell = hero("Nell", seat="ann", skills=SKILLS)
    bart = foe("Bart", skills={"Skulking": "Great"})
    cast = nell, hero("Doc", seat="bob"), bart, foe("Lurker", hidden=True)
    return ChatTable(*cast, rules=request.param, typed_dice=True)


def refused(table, text, **sender):
    try:
        table.type(text, luck=0, **sender)
    except Refusal as refusal:
        return refusal.reason
    raise AssertionError(f"{text} was rolled: {table.log()[-1]}")


# What was typed; the trait, its level, the modifier and the label.
READINGS = [
    ("Guts to stay calm", "Guts", 1, 0, "to stay calm"),
    ("Guts # ghost", "Guts", 1, 0, "ghost"),
    ("Guts #2 ghosts +1 vs me", "Guts", 1, 0, "2 ghosts +1 vs me"),
    ("Guts.", "Guts", 1, 0, ""),
    ("guts: a well-lit room — at last", "Guts", 1, 0, "a well-lit room — at last"),
    ("Guts – stay calm", "Guts", 1, 0, "stay calm"),
    ("Guts against the door", "Guts", 1, 0, "against the door"),
    *((f"Guts {dash}1", "Guts", 1, -1, "") for dash in "-‐‑‒–—―−﹣－➖"),
    ("Guts+1+1", "Guts", 1, 2, ""),
    ("Guts + 2 - 1 dark", "Guts", 1, 1, "dark"),
    ("Guts +2 aim -1 dark", "Guts", 1, 1, "aim dark"),
    ("Guts minus 1", "Guts", 1, -1, ""),
    ("Ｇｕｔｓ＋１", "Guts", 1, 1, ""),
    ("Gu\u200bts\u00a0+1", "Guts", 1, 1, ""),
    ("4dF+Guts", "Guts", 1, 0, ""),
    ("Guts 4dF+1", "Guts", 1, 1, ""),
    ("Nell's Guts", "Guts", 1, 0, ""),
    ("“guts” +1", "Guts", 1, 1, ""),
    ("стрельба+1 в темноте", "Стрельба", 1, 1, "в темноте"),
    ("Great Sword", "Great Sword", -1, 0, ""),
    ("Lore of Beasts", "Lore of Beasts", 3, 0, ""),
    ("Lore of old mines", "Lore", 2, 0, "of old mines"),
    ("Rank 1", "Rank 1", 2, 0, ""),
    ("Rank -1", "Rank", 0, -1, ""),
    ("Juggling+1 to impress", "Juggling", -2, 1, "to impress"),
    ("Basket weaving for hours", "Basket weaving", -2, 0, "for hours"),
    ("Sneak past him", "Sneak", -2, 0, "past him"),
    ('"Gutz"', "Gutz", -2, 0, ""),
    ("Good+4dF", "", 1, 0, ""),
    ("4dF + Good - 1", "", 1, -1, ""),
    ("Great (+2)", "", 2, 0, ""),
    ("Great +2", "", 2, 2, ""),
    ("4dF+2 climb", "", None, 2, "climb"),
    ("4dF # climb", "", None, 0, "climb"),
    ("4dF+2+1", "", None, 3, ""),
    ("2+4dF", "", None, 2, ""),
    ("-1", "", None, -1, ""),
]


def test_a_roll_is_read_as_people_type_it(table):
    for text, trait, level, modifier, label in READINGS:
        for line, dice in ((f"/roll {text} = 0", ""), (f"/r {text}", "0000")):
            (told,) = table.type(line, dice=dice)
            (roll,) = table.rolls
            assert (roll.trait, roll.level, told.event.label) == (trait, level, label), line
            assert roll.result == (level or 0) + modifier, line


def test_a_difficulty_comes_before_or_after_the_label(table):
    for text in (
        "vs Great to hold",
        "to hold against great",
        "VS. +2 to hold",
        "v Great # to hold",
    ):
        (told,) = table.type(f"/r Guts {text}", dice="0000")
        assert (table.rolls[0].against, told.event.label) == (2, "to hold"), text


def test_typed_faces_survive_a_phones_dashes(table):
    results = {"+0—": -1, "——": -4, "+0–0": 0, "—1": -1, "+ + 0 −": 1, "＋２": 2, "-1 # ghost": -1}
    for faces, result in results.items():
        table.type(f"/roll Guts ＝ {faces}")
        assert table.rolls[0].result == 1 + result, faces


def test_a_near_miss_is_asked_about(table):
    meant = dict.fromkeys(("Gutz", "Gtus +1", "Gutz to stay calm", "my Guts", "for Guts"), "Guts")
    meant |= dict.fromkeys(("Gutscheck", "4dF+Gutz", "Nell Gut", "Nel Guts"), "Guts")
    meant |= {"Str": "Strength", "Graet": "Great", "Sword": "Great Sword", "Snaek": "Sneak"}
    meant |= {"Great Swrod": "Great Sword", "Lore of Baests": "Lore of Beasts"}
    meant |= {"Guts Great": "Guts vs Great", "Guts vs Graet": "vs Great", "4dF Good": "4dF+Good"}
    for text, name in meant.items():
        assert refused(table, f"/roll {text}").startswith(f"Did you mean {name}?"), text


def test_what_might_change_the_roll_is_never_left_in_the_label(table):
    unclear = (
        "Guts 2|Guts*2|Guts+1.5|Guts+1d6|Guts+Strength|Guts+-1|Guts--1|Guts (+1)|Guts plus one"
        "|Guts — 2 ghosts|Guts vs Good+1|Guts vs Hard|Guts with advantage|Guts = x|Guts+3dF|2dF = 1"
        "|Guts in dark-1|Guts ±1|4dF-Good|4dF+1d6|2d6kh1|2d6-1d4|2d6 vs Good|2d6>3|20|Nell|Nell +1"
        "|0d6|21d6|15d6+15d6|d1|d1001|2d6 = 13|Juggling Good|4dF+Good+Great|4d6 d2|Guts -one"
        "|[Guts]|*Guts*|4dF Gutz|4dF Guts to stay calm|+1 Guts"
    )
    for text in unclear.split("|"):
        assert refused(table, f"/roll {text}").endswith("."), text


def test_the_log_gives_the_label_and_says_when_a_skill_is_not_on_the_sheet(table):
    table.type("/r Guts to stay calm = 0")
    assert table.log()[-1] == "Nell rolls Guts “to stay calm”: Good, success"
    assert not table.events()[-1].line(table.game.ruleset.ladder).detail
    table.type("/r Juggling = 0")
    assert (
        table.events()[-1].line(table.game.ruleset.ladder).detail == "Juggling is not on the sheet."
    )


def test_a_refusal_tells_nothing_of_a_foes_sheet_or_of_a_hidden_foe(table):
    assert refused(table, "/r Bart Skulkng") == "Bart is not your character."
    assert table.read("/r Skulkng")["trait"] == "Skulkng"
    assert table.read("/r Lurker")["trait"] == "Lurker"


def test_the_gm_says_who_rolls(table):
    assert table.read("/r Nell Guts", HOST)["who"] == "nell"
    assert "Say who rolls" in refused(table, "/r Strength", by=HOST)
    table.do("remove", "lurker")
    assert table.read("/r Strength", HOST)["who"] == "bart"
    assert "Did you mean /roll Nell Strength?" in refused(table, "/r Strength for Nell", by=HOST)


def test_a_name_may_begin_with_a_level(table):
    table.do("edit", "nell", sheet={"name": "Good Nell"})
    assert table.read("/r Good +1")["level"] == "Good"
    assert table.read("/r Good Nell Guts")["trait"] == "Guts"


def test_ordinary_dice_are_rolled_and_shown(table):
    table.type("/r 2d6 + d20 –1 loot")  # a script shows each die's first face
    assert table.log()[-1] == "Ann Lee rolls 2d6+1d20−1 “loot”: 2"
    line = Event.load(table.events()[-1].dump()).line(table.game.ruleset.ladder)
    assert line.numbered_dice == ((6, 1), (6, 1), (20, 1))
    assert line.detail == "dice 3, modifier −1 = 2"
    table.type("/r 3d6+1 = 11")
    assert (
        table.events()[-1].line(table.game.ruleset.ladder).detail
        == "typed dice 11, modifier +1 = 12"
    )
    table.do("set_options", options={"typed_dice": False})
    assert "does not take typed" in refused(table, "/r d20 = 20")


def test_an_ordinary_die_shows_every_face_and_no_other(table):
    events = [table.type("/r 20d6", luck=seed)[0].event for seed in range(5)]
    assert {die.face for event in events for die in event.faces} == {1, 2, 3, 4, 5, 6}
    assert all(e.rolls[0].result == sum(die.face for die in e.faces) for e in events)


@st.composite
def slips(draw, word):
    """The word with one letter dropped, added, changed or swapped with the next."""
    at, letter = draw(st.integers(0, len(word) - 1)), draw(st.sampled_from("aeszxq"))
    head, own, tail = word[:at], word[at], word[at + 1 :]
    middles = (tail, letter + own + tail, own + letter + tail, letter + tail)
    return head + draw(st.sampled_from([*middles, tail[:1] + own + tail[1:]]))


def test_no_line_is_rolled_at_a_level_other_than_the_one_meant(table):
    levels = {"Guts": 1, "Great Sword": -1, "Lore of Beasts": 3, "Strength": 0, "Superb": 3}

    @settings(max_examples=max(200, settings().max_examples))
    @given(st.data())
    def roll(data):
        def pick(*choices):
            return data.draw(st.sampled_from(choices))

        name, has_slip = pick(*levels), pick(False, True)
        typed = pick(str, str.lower, str.upper)(data.draw(slips(name)) if has_slip else name)
        amounts = data.draw(st.lists(st.integers(-3, 3), max_size=3))
        signs = [pick(*"-–−－") if amount < 0 else pick(*"+＋") for amount in amounts]
        gap = pick("", " ", "\u00a0")
        modifiers = "".join(f"{gap}{s}{gap}{abs(n)}" for s, n in zip(signs, amounts, strict=True))
        label = pick("", ".", " to stay calm", " # 3 ghosts -1", ", quickly", " (the bridge)")
        line = f"{pick('/r', '/ROLL', '／roll')} {pick('', '4dF+')}{typed}{modifiers}{label} = 0"
        with contextlib.suppress(*([Refusal] if has_slip else [])):
            table.type(line)
            (roll,) = table.rolls
            assert (roll.level, roll.result) == (levels[name], levels[name] + sum(amounts)), line

    roll()
