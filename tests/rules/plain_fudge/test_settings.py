import gc
import weakref

import pytest

from combat.rules.engine import documents
from combat.rules.engine.viewer import GM
from combat.rules.games import GAMES
from combat.rules.plain_fudge.game import edition
from combat.rules.plain_fudge.settings.model import ATTRIBUTES, LADDER, SKILLS, Settings
from combat.rules.powers.ready_made import ready_made_powers
from tests.rules.plain_fudge.arena import arena, attack, fight, last_line
from tests.support.powers import power
from tests.support.rehearsal import ANN, foe

WORDS = ["Awful", "Bad", "So-so", "Okay", "Très bon", "Super", "Stellar", "Mythic"]
STRONG = {"attributes": {"Strength": "Great", "Health": "Poor"}}
OUT = {"name": "Out", "from": 9, "down": True}


def swapped(names, **renames):
    return [renames.get(name, name) for name in names]


@pytest.mark.parametrize(
    ("settings", "field", "reason"),
    [
        ({"ladder": ["Bad", "Fine"]}, "ladder", "at least 6 words"),
        ({"ladder": swapped(LADDER, Good="great")}, "ladder", "listed twice"),
        ({"ladder": swapped(LADDER, Good="+1")}, "ladder.4", "no number"),
        ({"ladder": {"3": ""}}, "ladder.3", "there can be no gap"),
        ({"ladder": {"-3": "", "-2": ""}}, "ladder.-2", "goes from −2 to +2"),
        ({"ladder": {"-4": "Worst 1"}}, "ladder.-4", "no number"),
        ({"ladder": {"top": "Best"}}, "ladder", "not the number of a level"),
        ({"attributes": ["Wits"], "warned": ""}, "warned", "Save again"),
        ({"attributes": []}, "attributes", "needs at least 1"),
        ({"attributes": "Wits, wits"}, "attributes", "listed twice"),
        ({"attributes": ["Good"]}, "attributes", "a level of the ladder too"),
        ({"skills": ["Health"]}, "skills", "an attribute too"),
        ({"attributes": [{"name": "Might", "was": "Brawn"}]}, "attributes", "no “Brawn” to rename"),
        ({"strength": "Luck"}, "strength", "not an attribute"),
        ({"combat": "wild"}, "combat", "'alternating' or 'simultaneous'"),
        ({"wounds": {"hurt": {"from": 1}}}, "wounds.1.from", "more damage than Scratch"),
        ({"wounds": {"hurt": {"boxes": 0}}}, "wounds.1.boxes", "at least 1"),
        ({"wounds": {"hurt": {"down": True}}}, "wounds.2.down", "Very Hurt must too"),
        ({"wounds": {"hurt": {"name": "Dead"}}}, "wounds.1.name", "something else"),
        ({"wounds": {"sore": {}}}, "wounds", "whole list"),
        ({"wounds": ["Scratch", "Hurt"]}, "wounds", "must put someone down"),
        ({"wounds": ["Sore", OUT]}, "wounds.0.from", "is needed"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_the_reason(settings, field, reason):
    refusal = arena().refuses("set_rules", **settings)
    assert (refusal.field, reason in refusal.reason) == (field, True), refusal.reason


def test_the_views_settings_can_be_sent_back_and_change_nothing():
    table = arena(ladder=WORDS, initiative=None)
    before = table.state.setting
    assert table.do("set_rules", **table.view()["settings"]) == ()
    assert table.state.setting is before


def test_two_campaigns_keep_their_own_words():
    ours, theirs = arena(STRONG, ladder=WORDS), arena(STRONG)
    assert [t["ada"]["sheet"]["attributes"]["Strength"] for t in (ours, theirs)] == [
        "Super",
        "Great",
    ]
    ours.do("check", "ada", trait="Strength", difficulty="très bon (+1)", dice="0000")
    assert ours.log()[-1] == "Ada rolls Strength: Super, success"
    assert (
        theirs.refuses("check", "ada", trait="Strength", difficulty="Super").field == "difficulty"
    )


def test_renames_reach_everything_that_names_a_trait_or_a_level_and_undo_puts_it_back():
    resist = {"trait": "Health", "difficulty": "Good"}
    slow = {"name": "Slow", "modifier": -1, "on": ["Sword"], "shake_off": resist}
    zap = power(
        {"heal": "hurt", "resist": resist},
        {"condition": slow},
        roll={"trait": "Sword", "against": "Dodge"},
    )
    table = arena(STRONG | {"powers": [zap], "experience": 16, "skills": {"Sword": "Superb"}})
    table.do("add_condition", "bart", **slow)
    table.do("wound", "ada", level="hurt")
    table.do("improve", "ada", trait="Sword", by=ANN)
    table.do("ask_roll", combatants=["doc"], **resist)
    table.do("set_options", options={"approve_edits": True})
    table.do("edit", "ada", sheet={"attributes": {"Health": "Good"}}, by=ANN)
    table.do("add_scene", id="cave", name="Cave")
    table.do("add", scene="cave", **foe("Troll", powers=[zap], **STRONG))
    before, cave = table.state, table.state.offstage.get("cave")

    table.do(
        "set_rules",
        ladder=WORDS,
        attributes=swapped(ATTRIBUTES, Strength="Might", Health="Grit"),
        skills=swapped(SKILLS, Sword="Blade", Dodge="Evade"),
        wounds={"hurt": {"name": "Bloodied"}},
    )
    troll = table.state.offstage.get("cave").cast["troll"]
    setting = documents.dump(table.state.setting)
    del setting["rules"]["renamed"], setting["rules"]["renamed_wounds"]
    saved = repr([setting, *map(documents.dump, (troll, *table.state.combatants.values()))])
    for word in (
        "Strength",
        "Health",
        "Dodge",
        "Good",
        "Fair",
        "'hurt'",
        "'skill': 'Sword'",
        "['Sword']",
    ):
        assert word not in saved
    assert (troll.sheet.level("Might"), table.wounds("ada")) == (2, {"bloodied": 1})
    assert table.view()["asks"] == [{"who": "doc", "trait": "Grit", "difficulty": "Très bon"}]
    table.do("approve_purchase", "ada", name="Blade")
    table.do("approve_edit", "ada")
    sheet = table["ada"]["sheet"]
    assert (sheet["skills"], sheet["attributes"]["Grit"]) == ({"Blade": "Mythic"}, "Très bon")

    for _ in range(3):
        table.do("undo")
    assert (table.state, table.state.offstage.get("cave")) == (before, cave)
    assert table.game is GAMES["fudge"]


def test_a_fight_goes_on_under_the_new_rules():
    table = fight(STRONG)
    table.do("set_rules", attributes=swapped(ATTRIBUTES, Strength="Might"), combat="simultaneous")
    assert last_line(attack(table, 2, 0), GM).detail.endswith("damage factor +4: damage 6")


def test_a_removal_says_what_is_lost_and_only_to_the_gm():
    table, fewer = arena(STRONG, STRONG), [name for name in ATTRIBUTES if name != "Health"]
    lost = "Health is lost from every sheet, in the bestiary too: Ada's Poor and Bart's Poor."
    assert table.preview("set_rules", attributes=fewer).note == lost
    table.do("set_rules", attributes=fewer)
    changes = "No longer among the attributes: Health. Taken off damage: none."
    details = [last_line(table, viewer, "rules_changed").detail for viewer in (GM, ANN)]
    assert details == [f"{changes} {lost}", changes]
    table.do("undo")
    assert table["bart"]["sheet"]["attributes"]["Health"] == "Poor"


def test_rows_that_say_what_they_were_are_not_guessed_at():
    def levels(*attributes):
        return arena(STRONG, attributes=list(attributes))["ada"]["sheet"]["attributes"]

    assert levels({"name": "Health", "was": "Strength"}, {"name": "Strength", "was": "Health"}) == {
        "Health": "Great",
        "Strength": "Poor",
    }
    rows = [{"name": name, "was": name} for name in ATTRIBUTES[1:]]
    assert levels({"name": "Luck", "was": ""}, *rows)["Luck"] == "Fair"


def test_a_new_attribute_with_two_roles_is_the_one_whose_place_it_has():
    ada = {"attributes": {"Agility": "Great", "Willpower": "Poor"}}
    attributes = swapped(ATTRIBUTES, Agility="Poise", Willpower="Soul")
    table = arena(ada, attributes=attributes, initiative="Soul", courage="Soul")
    levels = table["ada"]["sheet"]["attributes"]
    assert (levels["Poise"], levels["Soul"]) == ("Great", "Poor")


def test_another_list_of_skills_leaves_the_sheets_alone_and_a_skill_can_become_an_attribute():
    ada = {"skills": {"Sword": "Great", "Stealth": "Good"}}
    table = arena(ada, attributes=[*ATTRIBUTES, "Stealth"])
    table.do("set_rules", skills=[f"Skill {number}" for number in range(len(SKILLS) - 1)])
    sheet = table["ada"]["sheet"]
    assert (sheet["skills"], sheet["attributes"]["Stealth"]) == ({"Sword": "Great"}, "Good")


def test_rungs_come_and_go_at_the_ends_without_moving_the_rest():
    table = arena({"skills": {"Sword": "Legendary", "Bow": "Poor"}})
    ladder = ["Abysmal", *LADDER[:-1]]
    assert (
        table.preview("set_rules", ladder=ladder).note
        == "Legendary (+4) becomes Superb (+3), for Ada."
    )
    table.do("set_rules", ladder=ladder)
    assert table.state.combatants["ada"].sheet.skills == {"Sword": 3, "Bow": -2}


def test_a_wound_with_no_box_left_moves_down_and_the_status_follows_the_new_track():
    table, wounds = arena(), ["Scratch", "Hurt", {"name": "Very Hurt", "down": True}]
    for who, level in (("ada", "very_hurt"), ("bart", "very_hurt"), ("bart", "near_death")):
        table.do("wound", who, level=level)
    note = table.preview("set_rules", wounds=wounds).note
    assert note == "A wound at Near Death has no box, and is lowered or lost, for Bart."
    table.do("set_rules", wounds=wounds)
    assert (table["ada"]["status"], table.wounds("bart")) == ("down", {"hurt": 1, "very_hurt": 1})


def test_what_is_ready_made_comes_in_the_campaigns_words():
    table = arena(ladder=WORDS, attributes=swapped(ATTRIBUTES, Strength="Might", Willpower="Nerve"))
    table.do("add", ready_made="Sellsword")
    assert table["sellsword"]["sheet"]["attributes"]["Might"] == "Très bon"
    shipped = repr([*ready_made_powers(table.game), *table.game.conditions.usual])
    assert ("Nerve" in shipped, "Willpower" in shipped, "'Good'" in shipped) == (True, False, False)


def rows(names, **renames):
    return [{"name": renames.get(name, name), "was": name} for name in names]


def test_what_is_ready_made_follows_renames_that_could_not_be_guessed():
    table = arena()
    skills = [*rows(SKILLS, Sword="Blade", Dodge="Weave"), {"name": "Sword", "was": ""}]
    attributes = rows(ATTRIBUTES, Agility="Poise", Willpower="Soul")
    table.do("set_rules", skills=skills, attributes=attributes, initiative="Soul")
    table.do("set_rules", skills=rows(table.view()["settings"]["skills"], Blade="Cutlass"))
    table.do(
        "set_rules", wounds=[OUT | {"name": "Sore", "was": "Hurt", "from": 1, "down": False}, OUT]
    )
    copy = arena(**table.view()["settings"])
    was = GAMES["fudge"].ready_made[0]
    for game in (table.game, copy.game):
        now = game.ready_made[0]
        assert (now.weapons[0].skill, now.defence) == ("Cutlass", "Weave")
        assert [*map(now.level, ("Cutlass", "Weave", "Poise", "Soul"))] == [
            *map(was.level, ("Sword", "Dodge", "Agility", "Willpower"))
        ]
        assert "Willpower" not in repr([*game.ready_made, *ready_made_powers(game)])
    table.do("set_rules", **Settings().model_dump(mode="json"))
    assert table.game is GAMES["fudge"]


def form(baseline, **written):
    """As the page sends it: every setting, with what it was when the page was opened."""
    shown = {field: value for field, value in baseline.items() if "renamed" not in field}
    lists = {field: rows(shown[field]) for field in ("attributes", "skills")}
    return {**shown, **lists, **written, "baseline": shown}


def test_two_gms_changes_to_different_settings_both_stand():
    table = arena(STRONG)
    opened = table.view()["settings"]
    mighty = {"attributes": rows(ATTRIBUTES, Strength="Might"), "strength": "Might"}
    table.do("set_rules", **form(opened, ladder=WORDS, graze=False, **mighty))
    evasive = {"skills": rows(SKILLS, Dodge="Evade"), "graze": False, "initiative": "Health"}
    table.do("set_rules", **form(opened, **evasive))
    now = table.view()["settings"]
    fields = ("ladder", "strength", "defence", "graze", "initiative")
    assert [now[field] for field in fields] == [WORDS, "Might", "Evade", False, "Health"]
    assert table["ada"]["sheet"]["attributes"]["Might"] == "Super"


@pytest.mark.parametrize(
    ("first", "second", "title"),
    [
        ({"gifts": 3}, {"gifts": 4}, "Free gifts"),
        ({"ladder": WORDS}, {"ladder": {"4": "Epic"}}, "The ladder"),
        ({"skills": ["Poling"]}, {"skills": rows(SKILLS, Axe="Adze")}, "Skills"),
    ],
)
def test_the_second_gm_to_change_one_setting_is_told(first, second, title):
    table = arena()
    opened = table.view()["settings"]
    table.do("set_rules", **form(opened, **first))
    refusal = table.refuses("set_rules", **form(opened, **second))
    assert refusal.reason.startswith(f"“{title}” has been changed since you opened this.")


def test_an_edition_is_shared_while_in_use_and_then_let_go():
    game = edition(Settings(gifts=19))
    assert edition(Settings(gifts=19)) is game
    gone = weakref.ref(game)
    del game
    gc.collect()
    assert gone() is None
