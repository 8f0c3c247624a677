import pytest

from combat.rules.engine.viewer import GM
from tests.support.powers import DYNAMITE, MARK, always, duel, fighting, marked, on_floor, power
from tests.support.rehearsal import ANN, BOB, WATCHER

BOTH = pytest.mark.parametrize("rules", ["deadlands", "toys"])
STRONG = {"trait": "Strength", "difficulty": "Good"}
EFFECTS = [{"damage": "Fair"}, MARK | {"resist": STRONG | {"difficulty": "Legendary"}}, {"push": 1}]
BLAST = power(*EFFECTS, aim=DYNAMITE["aim"] | {"size": 8})


def heard(told, viewer):
    return [event for item in told if (event := item.seen_by(viewer))]


@BOTH
@pytest.mark.parametrize("how", ["hidden", "never seen", "lost from sight"])
def test_a_blast_catches_the_unseen_and_players_hear_nothing_of_it(rules, how):
    table = on_floor(duel(BLAST, rules=rules), ada=[2, 10], bart=[10, 10], cole=[17, 10])
    if how == "lost from sight":
        table.do("set_scene", fog="sight", sight=30)
    if how == "hidden":
        table.do("mark", "cole", hidden=True)
    else:
        table.do("set_scene", fog="sight", sight=12)
    preview = table.preview("use", "ada", by=ANN, power="Zap", at=[12, 10])
    assert (preview.caught, preview.note) == (("bart",), "It catches Bart.")
    assert table.preview("use", "ada", power="Zap", at=[12, 10]).caught == ("bart", "cole")
    told = table.do("use", "ada", by=ANN, power="Zap", at=[12, 10], luck=3)
    assert marked(table) == ["bart", "cole"]
    assert "Bart" in repr(heard(told, ANN))
    assert "cole" not in repr(heard(told, ANN)).lower()


@pytest.mark.parametrize("is_walled", [False, True])
def test_a_wall_in_the_fog_shows_in_no_preview_and_a_burst_lands_short_of_it(is_walled):
    table = duel(power(MARK, aim=DYNAMITE["aim"]))
    walls = [{"from": [12, 0], "to": [12, 20]}] * is_walled
    on_floor(table, *walls, ada=[2, 10], bart=[8, 10], cole=[17, 10])
    table.do("set_scene", fog="sight", sight=7)
    throw = {"by": ANN, "power": "Zap"}
    assert table.preview("use", "ada", at=[12.5, 10], **throw).caught == ("bart",)
    assert table.preview("use", "ada", at=[15, 10], **throw).caught == ()
    table.do("use", "ada", at=[15, 10], **throw)
    assert marked(table) == (["bart"] if is_walled else ["cole"])


@pytest.mark.parametrize("end", [[6, 20], [7.3, 19.1]])
def test_a_player_is_refused_for_a_wall_that_they_see(end):
    table = on_floor(duel(BLAST), {"from": [6, 0], "to": end}, ada=[2, 10])
    table.do("set_scene", fog="sight")
    assert "clear line" in table.refuses("use", "ada", by=ANN, power="Zap", at=[9, 11]).reason


@BOTH
def test_a_foes_powers_and_what_is_always_on_are_not_named(rules):
    gift = always("Zzyzx", modifier=1, each_turn=[{"damage": "Terrible", "resist": STRONG}])
    table = duel(rules=rules, bart={"powers": [gift, power(MARK, name="Quux", uses=3)]})
    table.do("check", "bart", trait="Strength", difficulty="Fair", dice="0000")
    table.do("start")
    if rules == "deadlands":
        table.do("deal", dice="-000 --00 -000", cards="AS KS QS")
    table.do("end_turn", "ada", luck=1)
    assert [condition["name"] for condition in table["bart"]["conditions"]] == ["Zzyzx"]
    shown = table.shown_to(ANN)
    assert "Zzyzx" not in shown
    assert "Quux" not in shown


def test_only_its_owner_and_the_gm_have_the_uses():
    table = duel(DYNAMITE)
    has = ["powers" in table.view(seat)["combatants"]["ada"] for seat in (ANN, BOB, WATCHER)]
    assert has == [True, False, False]


@pytest.mark.parametrize(("is_mysterious", "more"), [(False, {"armour": 2}), (True, {})])
def test_players_see_a_foes_condition_without_what_is_to_come(is_mysterious, more):
    table = duel(bart={"mysterious": is_mysterious})
    secret = {"each_turn": [{"heal": "hurt"}], "shake_off": STRONG}
    table.do("add_condition", "bart", name="Warded", armour=2, rounds=2, **secret)
    (seen,) = table.view(ANN)["combatants"]["bart"]["conditions"]
    assert seen == {"name": "Warded", "modifier": 0, "rounds": 2, **more}


@BOTH
def test_a_foes_resistance_does_not_lay_its_sheet_open(rules):
    table = duel(power(MARK | {"resist": STRONG}), rules=rules)
    told = table.do("use", "ada", by=ANN, power="Zap", targets=["bart"], dice="+000")
    (roll,) = (roll for event in heard(told, ANN) for roll in event.rolls)
    assert (roll.result, roll.level, roll.dice) == (1, None, ())


@BOTH
def test_a_mysterious_foes_damage_has_no_working(rules):
    bart = {"mysterious": True, "powers": [power({"damage": "Poor"})]}
    table = duel(rules=rules, bart=bart)
    told = table.do("use", "bart", power="Zap", targets=["ada"], luck=1)
    for viewer, has_level in ((GM, True), (ANN, False)):
        lines = [event.line(table.game.ruleset.ladder) for event in heard(told, viewer)]
        levels = [roll.level for line in lines for roll in line.rolls]
        assert (-2 in levels or any("Poor" in line.detail for line in lines)) == has_level


@BOTH
def test_a_hidden_foe_is_revealed_by_a_power_unless_it_is_on_itself(rules):
    powers = [power(MARK), power(MARK, name="Gird", aim={"shape": "self"}, takes="free")]
    table = duel(rules=rules, bart={"hidden": True, "powers": powers})
    fighting(table).end_turns("ada")
    assert heard(table.do("use", "bart", power="Gird"), ANN) == []
    table.do("use", "bart", power="Zap", targets=["ada"])
    assert table.log(ANN)[-3:] == [
        "Bart comes out of hiding",
        "Bart uses Zap on Ada",
        "Ada is Marked",
    ]
