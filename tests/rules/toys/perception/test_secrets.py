"""Two tables that differ only in a secret must look the same to a player."""

import pytest

from combat.rules.refusal import Refusal
from tests.rules.toys.playroom import HIT, fight, foe, toy
from tests.support.rehearsal import ANN, BOB, WATCHER

CLAW = {"target": "robot", "attack": "Claw"}


def facing(**robot):
    return fight(toy("Bear", seat="ann"), foe("Robot", **robot))


def previews(table):
    attack = table.preview("attack", "bear", by=ANN, part="legs", **CLAW)
    return attack, table.preview("repair", "bear", by=ANN, target="robot", level="deep")


@pytest.mark.parametrize("viewer", [ANN, BOB, WATCHER])
def test_a_foes_sheet_and_lesser_wounds_show_nowhere(viewer):
    plain = facing().wound("robot", "deep")
    odd = facing(
        Strength="Superb",
        Brawl="Superb",
        Repairability="Poor",
        parts="hull, tracks",
        skill_parts={"Dodge": "tracks"},
        reactions={"Ripping": "immune"},
        materials="solder",
    ).wound("robot", "light", "light", "deep", "deep", part="tracks", type="Fire")
    assert odd.all_shown(viewer) == plain.all_shown(viewer)
    assert odd.events(viewer) == plain.events(viewer)
    assert previews(odd) == previews(plain)
    assert odd.preview("attack", "bear", **CLAW) != plain.preview("attack", "bear", **CLAW)


def test_a_foes_defences_are_there_for_the_odds():
    robot = facing(Dodge="Good", Mobility="Poor", Durability="Great").seen("robot", ANN)
    assert (robot["defence"], robot["mobility"], robot["durability"]) == ("Good", "Poor", "Great")


def test_a_reaction_is_known_once_a_hit_has_shown_it_and_until_it_is_changed():
    table = facing(reactions={"Ripping": "resistant", "Fire": "immune"})
    assert table.claw("bear", "robot", "0000 0000").seen("robot", ANN)["reactions"] == {}
    table.claw("bear", "robot", HIT + "0000").skip()
    assert table.seen("robot", ANN)["reactions"] == {"Ripping": "resistant"}
    assert table.preview("attack", "bear", by=ANN, **CLAW) == table.preview(
        "attack", "bear", **CLAW
    )
    table.do("edit", "robot", sheet={"reactions": {"Ripping": "immune"}})
    assert table.seen("robot", ANN)["reactions"] == {}


def test_the_log_never_names_a_foes_parts_or_its_overflow():
    table = facing(parts="tracks", skill_parts={"Dodge": "tracks"})
    table.wound("robot", "light", "light", "deep")
    table.claw("bear", "robot", HIT + "+000", part="legs", by=ANN)
    assert table.seen("robot")["hurt_parts"] == {"tracks": 2}
    assert table.log(ANN) == ["Bear attacks Robot with Claw: a hit: Light"]
    assert "tracks" not in str(table.events(ANN))


def test_a_foes_repair_shows_its_progress_but_not_the_wound_or_its_repairability():
    table = facing(Repairability="Great").wound("robot", "deep", "light")
    table.do("end_turn", "bear").repair("robot", "robot", "light")
    assert table.view(ANN)["repairs"] == {"robot": {"target": "robot", "done": 1}}
    assert table.log(ANN) == ["Robot works on itself: 1 action"]
    assert table.log() == ["Robot works on itself, Light wound: 1 of 2 actions"]
    repaired = table.repair("robot", "robot", "light", "0000").events(ANN)[0]
    assert (repaired.wound, repaired.rolls[0].against) == ("", None)
    assert "Repairability" not in str(repaired)


@pytest.mark.parametrize("wounds", [["deep"], ["deep", "light"]])
def test_a_player_cannot_find_a_foes_wounds_by_trying_to_repair_them(wounds):
    with pytest.raises(Refusal, match="Only the worst wound that shows"):
        facing().wound("robot", *wounds).repair("bear", "robot", "light", by=ANN)


def test_a_mysterious_foe_shows_no_defences_and_gives_no_odds():
    plain = facing(mysterious=True).wound("robot", "deep")
    odd = facing(mysterious=True, Dodge="Superb", Mobility="Poor", Durability="Great")
    assert odd.wound("robot", "deep").all_shown(ANN) == plain.all_shown(ANN)
    assert [preview.odds for preview in previews(odd)] == [(), ()]


def test_an_attack_on_a_mysterious_foe_shows_only_dice_and_outcome():
    table = facing(mysterious=True, reactions={"Ripping": "resistant"})
    (line,) = table.claw("bear", "robot", HIT + "++00").lines(ANN)
    assert line.outcome == "a hit: Scratch"
    assert {(roll.level, roll.modifiers, roll.against) for roll in line.rolls} == {(None, (), None)}
    assert "Durability" not in line.detail
    assert table.seen("robot", ANN)["reactions"] == {}


def test_a_hidden_foe_can_take_a_whole_turn_unseen():
    table, without = facing(), facing()
    table.add(foe("Wisp", hidden=True, Mobility="Superb", Repairability="Good"))
    table.skip(2)
    assert table.view(ANN)["current"] is None
    for command, arguments in [
        ("wound", {"level": "deep"}),
        ("move_wound", {"part": "head", "to": "legs"}),
        ("check", {"trait": "Sneak", "difficulty": "Fair", "dice": "0000"}),
        ("repair", {"target": "wisp", "level": "deep", "materials": True}),
    ]:
        assert "wisp" not in str(table.all_shown(ANN)).lower()
        assert table.do(command, "wisp", **arguments).events(ANN) == []
    without.skip(2)
    assert table.all_shown(ANN) == without.all_shown(ANN)


def test_work_on_a_hidden_foe_is_unseen_from_start_to_finish():
    table = fight(foe("Robot"), foe("Moth", hidden=True)).wound("moth", "light")
    assert table.repair("robot", "moth", "light").events(ANN) == []
    assert table.view(ANN)["repairs"] == {}
    assert table.do("remove", "moth").events(ANN) == []


@pytest.mark.parametrize("target", ["robot", "nobody"])
def test_naming_a_hidden_foe_is_like_naming_nobody(target):
    with pytest.raises(Refusal, match=r"^There is nobody by that name at the table\.$"):
        facing(hidden=True).claw("bear", target, by=ANN)


def test_attacking_reveals_a_hidden_foe():
    table = facing(hidden=True, Mobility="Good").claw("robot", "bear", "0000 0000")
    assert table.log(ANN) == ["Robot comes out of hiding", "Robot attacks Bear with Claw: a miss"]
    assert table.view(ANN)["order"] == ["robot", "bear"]
