import pytest

from combat.rules.engine.fields import read
from combat.rules.games import game_named
from combat.rules.refusal import Malformed
from tests.support.powers import DYNAMITE, MARK, always, duel, power
from tests.support.rehearsal import ANN
from tests.third_game.game import PILLOWS

FAIR = {"trait": "Health", "difficulty": "Fair"}


def sheet(rules, **fields):
    game = PILLOWS if rules == "pillows" else game_named(rules)
    return read(game.types.sheet, {"name": "Ada", **fields}, "sheet")


def giving(**condition):
    return power({"condition": {"name": "Sick", **condition}})


def nested(depth):
    return {"condition": {"name": "Sick", "each_turn": [nested(depth - 1)] if depth > 1 else []}}


@pytest.mark.parametrize(
    ("rules", "written", "field"),
    [
        ("deadlands", power(when="often"), "when"),
        ("deadlands", power(when="on_hit"), "with"),
        ("deadlands", power(when="on_hit", **{"with": "Fangs"}), "with"),
        ("deadlands", power(**{"with": "Unarmed"}), "with"),
        ("deadlands", power(uses=-1), "uses"),
        ("deadlands", power(refill="fight"), "uses"),
        ("deadlands", power(wind="lots"), "wind"),
        ("deadlands", power(roll={"trait": "Faith"}), "roll.difficulty"),
        ("deadlands", power(roll=FAIR | {"against": "Guts"}), "roll.against"),
        ("deadlands", power(aim={"shape": "burst"}), "aim.size"),
        ("deadlands", power(aim={"size": 3}), "aim.size"),
        ("deadlands", power(aim={"shape": "cone", "size": 1e9}), "aim.size"),
        ("deadlands", power(aim={"shape": "self", "range": 3}), "aim.range"),
        ("deadlands", power({}), "effects.0"),
        ("deadlands", power(*[MARK] * 9), "effects"),
        ("deadlands", power(MARK, {"damage": "Huge"}), "effects.1.damage"),
        ("deadlands", power({"damage": "Fair", "push": 2}), "effects.0.push"),
        ("deadlands", power({"damage": "Fair", "type": "Fire"}), "effects.0.type"),
        ("deadlands", power({"damage": "Fair", "hand": "Pair"}), "effects.0.hand"),
        ("deadlands", power({"heal": "light"}), "effects.0.heal"),
        ("deadlands", power({"heal": "dead"}), "effects.0.heal"),
        ("deadlands", power({"heal": "hurt"}, when="always"), "effects.0.heal"),
        ("deadlands", always("Tough", rounds=2), "effects.0.condition.rounds"),
        ("deadlands", always("Tough") | {"uses": 0}, "uses"),
        ("deadlands", giving(move=3), "effects.0.condition.move"),
        ("deadlands", giving(on=["Health"]), "effects.0.condition.on"),
        ("deadlands", giving(rounds=1, seconds=5), "effects.0.condition.seconds"),
        ("deadlands", giving(each_turn=[{"push": 1}]), "effects.0.condition.each_turn.0.push"),
        ("deadlands", power(nested(4)), "effects.0.condition.each_turn"),
        ("toys", power(wind="1d6"), "wind"),
        ("toys", giving(advantage=1), "effects.0.condition.advantage"),
        ("toys", giving(each_turn=[{"wind": 3}]), "effects.0.condition.each_turn.0.wind"),
        ("toys", power({"damage": "Fair", "type": "Ice"}), "effects.0.type"),
        ("toys", power(roll=FAIR | {"difficulty": "Amazing"}), "roll.difficulty"),
        ("pillows", power({"damage": "Fair"}), "effects.0.damage"),
    ],
)
def test_a_bad_power_is_refused_at_the_field_at_fault(rules, written, field):
    with pytest.raises(Malformed) as refusal:
        sheet(rules, powers=[power(name="Sound"), written])
    assert refusal.value.field == f"sheet.powers.1.{field}"


def test_the_refusal_reads_as_a_sentence():
    refusal = duel().refuses("edit", "ada", sheet={"powers": [giving(move=3)]})
    place = "Powers (row 1), effects (row 1), condition move"
    assert refusal.reason == f"{place}: it is a factor on the move: 0, 0.5 or 2."


def test_a_hexs_effects_are_checked_too():
    with pytest.raises(Malformed) as refusal:
        sheet("deadlands", hexes=[{"name": "Bolt", "effects": [MARK | {"hand": "Royal"}]}])
    assert refusal.value.field == "sheet.hexes.0.effects.0.hand"


def test_levels_are_respelt_and_a_sheet_reads_back_as_itself():
    typed = power(
        {"damage": 4, "type": "smashing"}, {"heal": "Deep"}, {"damage": "good"}, nested(3)
    )
    first = sheet("toys", powers=[typed])
    assert first.shown["powers"][0]["effects"][:3] == [
        {"damage": "Legendary", "type": "Crushing"},
        {"heal": "deep"},
        {"damage": "Good", "type": "Crushing"},
    ]
    assert sheet("toys", **first.shown).powers == first.powers


def test_powers_follow_a_renamed_skill_and_weapon():
    rider = power(MARK, when="on_hit", roll=FAIR | {"trait": "Lore"}, **{"with": "Knife"})
    table = duel(
        rider, always("Wise", modifier=1, on="Lore"), weapons=["Knife"], skills={"Lore": 1}
    )
    (knife,) = table["ada"]["sheet"]["weapons"]
    skills = [{"name": "Old lore", "level": "Good", "was": "Lore"}]
    table.do("edit", "ada", sheet={"skills": skills, "weapons": [knife | {"name": "Fang"}]})
    zap, wise = table["ada"]["sheet"]["powers"]
    assert (zap["with"], zap["roll"]["trait"]) == ("Fang", "Old lore")
    assert wise["effects"][0]["condition"]["on"] == ["Old lore"]
    assert table.refuses("edit", "ada", sheet={"weapons": []}).field == "sheet.powers.0.with"


def test_a_renamed_power_keeps_its_count_and_a_new_number_of_uses_starts_full():
    table = duel(DYNAMITE)
    table.do("use", "ada", power="dynamite", targets=["bart"], dice="0000")
    table.do("edit", "ada", sheet={"powers": [DYNAMITE | {"name": "Nitro"}]})
    assert table["ada"]["powers"] == {"Nitro": {"uses": 1}}
    table.do("edit", "ada", sheet={"powers": [DYNAMITE | {"name": "Nitro", "uses": 5}]})
    assert table["ada"]["powers"] == {"Nitro": {"uses": 5}}


def test_two_edits_of_one_power_are_merged_unless_they_clash():
    table = duel(DYNAMITE)
    opened = {"baseline": table["ada"]["sheet"], "by": ANN}
    table.do("edit", "ada", sheet={"powers": [DYNAMITE | {"effects": [MARK]}]})
    table.do("edit", "ada", sheet={"powers": [DYNAMITE | {"text": "Boom"}]}, **opened)
    (merged,) = table["ada"]["sheet"]["powers"]
    assert (merged["text"], merged["effects"]) == ("Boom", [MARK])
    mine = {"powers": [DYNAMITE | {"effects": [{"push": 2}]}]}
    assert "Theirs: Marked" in table.refuses("edit", "ada", sheet=mine, **opened).reason


def test_a_form_that_leaves_out_a_hexs_effects_keeps_them():
    table = duel(hexes=[{"name": "Bolt", "aim": {"range": 9}, "effects": [MARK]}])
    table.do("edit", "ada", sheet={"hexes": [{"name": "Big bolt", "was": "Bolt", "wind": "4"}]})
    (spell,) = table["ada"]["sheet"]["hexes"]
    assert (spell["name"], spell["aim"], spell["effects"]) == ("Big bolt", {"range": 9}, [MARK])
