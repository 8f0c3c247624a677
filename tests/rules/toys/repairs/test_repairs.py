import pytest

from combat.rules.refusal import Forbidden, Refusal
from tests.rules.toys.playroom import Playroom, foe, toy
from tests.support.rehearsal import ANN, BOB, WATCHER

ROWS = [
    *[("Terrible", -3, 10_800), ("Poor", -2, 3600), ("Mediocre", -1, 600), ("Fair", 0, 60)],
    *[("Good", 1, 30), ("Great", 2, 6), ("Superb", 3, 3)],
]


def workshop(repairability="Fair", **doll):
    bear = toy("Bear", seat="bob", Repairability=repairability, materials="thread, stuffing")
    return Playroom(toy("Doll", seat="ann", **doll), bear)


@pytest.fixture
def begun():
    """Doll is one action into the ten that Bear's Deep wound takes."""
    table = workshop("Good").wound("bear", "deep", part="arms").wound("bear", "scratch")
    table.add(foe("Robot"))
    return table.do("start").repair("doll", "bear", "deep")


def progress(table):
    return table.view()["repairs"].get("doll", {}).get("done")


@pytest.mark.parametrize(("repairability", "bonus", "seconds"), ROWS)
def test_the_targets_repairability_sets_the_time_and_adds_to_the_roll(
    repairability, bonus, seconds
):
    table = workshop(repairability, Repair="Good", Repairability="Superb").wound("bear", "light")
    table.repair("doll", "bear", "light", "0000", by=ANN)
    assert (table.results, table.view()["clock"]) == ([1 + bonus], seconds)


@pytest.mark.parametrize(("repairability", "bonus", "seconds"), ROWS)
def test_in_a_fight_each_action_is_three_of_those_seconds(repairability, bonus, seconds):
    table = workshop(repairability).wound("bear", "light").do("start")
    note = table.preview("repair", "doll", target="bear", level="light").note
    assert note.startswith(f"It takes {seconds // 3} action")


@pytest.mark.parametrize("repairability", ["Terrible", "Poor", "Mediocre", "Fair"])
def test_up_to_fair_a_toy_needs_someone_else(repairability):
    with pytest.raises(Refusal, match="needs another toy"):
        workshop(repairability).wound("bear", "scratch").repair("bear", "bear")


@pytest.mark.parametrize("repairability", ["Good", "Great", "Superb"])
def test_from_good_a_toy_can_repair_itself_one_wound_at_a_time(repairability):
    table = workshop(repairability).wound("bear", "scratch", "scratch")
    assert table.repair("bear", "bear", dice="0000").wounds("bear") == {"scratch": 1}


@pytest.mark.parametrize(
    ("level", "short", "enough"),
    [
        ("scratch", "0000", "+000"),
        ("light", "+000", "++00"),
        ("deep", "++00", "+++0"),
        ("incapacitating", "+++0", "++++"),
    ],
)
def test_each_wound_has_its_difficulty_and_a_failure_costs_only_time(level, short, enough):
    table = workshop().wound("bear", level).repair("doll", "bear", level, short)
    assert (table.wounds("bear"), table.view()["clock"]) == ({level: 1}, 60)
    assert table.repair("doll", "bear", level, enough).wounds("bear") == {}
    assert table.seen("bear")["status"] == "up"


@pytest.mark.parametrize(
    ("who", "repairability", "kind", "cause"),
    [
        ("doll", "Superb", "Poking", "needs materials: thread and stuffing"),
        ("bear", "Great", "Poking", "needs materials"),
        ("bear", "Superb", "Fire", "Fire destroyed"),
        ("bear", "Superb", "Acid", "Acid destroyed"),
    ],
)
def test_a_repair_needs_materials(who, repairability, kind, cause):
    table = workshop(repairability).wound("bear", "scratch", type=kind)
    with pytest.raises(Refusal, match=cause) as refused:
        table.repair(who, "bear", materials=False)
    assert refused.value.field == "materials"


def test_a_superb_toy_reuses_its_own_materials_where_they_were_not_destroyed():
    table = workshop("Superb").wound("bear", "scratch", type="Fire")
    table.wound("bear", "scratch", type="Ripping")
    table.repair("bear", "bear", dice="0000", materials=False, type="Ripping")
    assert [mark["type"] for mark in table.seen("bear")["marks"]] == ["Fire"]


@pytest.mark.parametrize(("part", "left"), [("", "arms"), ("arms", "legs")])
def test_the_oldest_such_wound_is_mended_unless_a_part_is_named(part, left):
    table = workshop().wound("bear", "deep", part="legs").wound("bear", "deep", part="arms")
    table.repair("doll", "bear", "deep", "++++", part=part)
    assert table.seen("bear")["hurt_parts"] == {left: 1}


def test_the_down_cannot_repair_themselves_nor_anyone_the_dead_or_the_unhurt():
    table = workshop("Superb").wound("bear", "incapacitating")
    with pytest.raises(Refusal, match="Bear is down"):
        table.repair("bear", "bear", "incapacitating")
    with pytest.raises(Refusal, match="Bear has no such Light wound"):
        table.repair("doll", "bear", "light")
    with pytest.raises(Refusal, match="Bear is dead"):
        table.wound("bear", "dead").repair("doll", "bear", "incapacitating")


def test_a_repairers_own_deep_wound_hinders_the_roll():
    table = workshop(skill_parts={"Repair": "arms"}).wound("doll", "deep", part="arms")
    assert table.wound("bear", "scratch").repair("doll", "bear", dice="0000").results == [-1]


def test_any_repair_skill_serves_but_another_kind_is_for_the_gm_to_allow():
    table = workshop(skills={"Cloth Repair": "Good", "Brawl": "Superb"}).wound("bear", "deep")
    assert table.repair("doll", "bear", "deep", "0000", by=ANN).results == [1]
    with pytest.raises(Forbidden, match="another skill"):
        table.repair("doll", "bear", "deep", skill="Brawl", by=ANN)
    assert table.repair("doll", "bear", "deep", "0000", skill="Brawl").results == [3]


def test_a_condition_that_wears_off_during_the_work_is_in_neither_odds_nor_roll():
    table = workshop().wound("bear", "scratch")
    ask = {"target": "bear", "level": "scratch"}
    plain = table.preview("repair", "doll", **ask).odds
    table.do("add_condition", "doll", name="dizzy", modifier=-2, rounds=10)
    assert table.preview("repair", "doll", **ask).odds == plain
    # In a fight the twentieth action falls within the tenth round.
    assert table.do("start").preview("repair", "doll", **ask).odds[0].chance < plain[0].chance
    assert table.do("end_fight").repair("doll", "bear", dice="0000").results == [0]


def test_everyone_sees_the_progress(begun):
    assert begun.log(WATCHER) == ["Doll works on Bear, Deep wound (arms): 1 of 10 actions"]
    work = begun.view(WATCHER)["repairs"]["doll"]
    assert (work["target"], work["done"], work["needed"]) == ("bear", 1, 10)


def test_whole_turns_carry_the_work_on_and_only_the_last_action_rolls(begun):
    for done in (2, 4, 6, 8):
        begun.repair("doll", "bear", "deep", whole_turn=True)
        assert (progress(begun), begun.skip(2)) == (done, ["bear", "robot"])
    begun.repair("doll", "bear", "deep", "++00", whole_turn=True)
    assert (begun.wounds("bear"), progress(begun), begun.view()["clock"]) == (
        {"scratch": 1},
        None,
        24,
    )


def test_a_whole_turn_spends_no_more_than_the_repair_needs():
    table = workshop("Superb").wound("bear", "scratch").do("start")
    table.repair("doll", "bear", dice="0000", whole_turn=True)
    assert table.seen("doll")["actions_left"] == 1


def test_a_repair_is_rolled_as_it_was_begun():
    table = workshop("Great").wound("bear", "deep").wound("doll", "deep", part="legs").do("start")
    table.repair("doll", "bear", "deep", modifier=2, parts="legs")
    assert table.repair("doll", "bear", "deep", "0000").results == [3]


def test_ending_a_turn_defending_or_a_moved_wound_does_not_lose_the_work(begun):
    begun.skip(2)
    begun.claw("robot", "doll", "+000 0000 0000", end_turn=True)
    begun.do("move_wound", "bear", part="arms", to="legs")
    assert progress(begun.repair("doll", "bear", "deep")) == 2


@pytest.mark.parametrize(
    ("command", "who", "arguments"),
    [
        ("move", "doll", {"inches": 1}),
        ("check", "doll", {"trait": "Notice", "difficulty": "Fair", "dice": "0000"}),
        ("attack", "doll", {"target": "robot", "attack": "Claw", "dice": "0000 0000"}),
        ("wound", "doll", {"level": "incapacitating"}),
        ("wound", "bear", {"level": "dead"}),
        ("heal", "bear", {"level": "deep"}),
        ("remove", "bear", {}),
        ("sit_out", "bear", {}),
    ],
)
def test_another_action_going_down_or_losing_the_wound_abandons_it(begun, command, who, arguments):
    assert progress(begun.do(command, who, **arguments)) is None
    assert "Doll leaves a repair unfinished" in begun.log(WATCHER)


def test_turning_to_another_wound_starts_afresh(begun):
    assert "would be lost" in begun.preview("repair", "doll", target="bear", level="scratch").note
    assert progress(begun.repair("doll", "bear", "scratch")) == 1


def test_a_toy_that_sits_out_cannot_move_the_clock_of_a_fight(begun):
    with pytest.raises(Refusal, match="must join the fight"):
        begun.do("sit_out", "doll").repair("doll", "bear", "deep")


def test_the_page_says_beforehand_who_can_mend_a_wound_how_long_and_the_chance():
    table = workshop(Repair="Great").wound("bear", "light")

    def bears_wound():
        seen = table.perception(BOB)
        (only,) = seen.wounds_to_mend(seen.find("bear"))
        return only

    wound, (doll, bear) = bears_wound().wound, bears_wound().repairs
    assert (wound.label, wound.needs, doll.takes) == ("Light wound", "Great", "1 minute")
    assert (doll.mender, doll.chance * 81, doll.why_not) == ("doll", 50, None)
    assert table.perception(BOB).repair_options("doll") == ()  # Bob does not play it
    assert "needs another toy" in bear.why_not
    table.do("set_options", options={"show_odds": False})
    assert bears_wound().repairs[0].chance is None
