"""One press spends a toy's turn on a target, and stops when a second attack would be wasted."""

from tests.rules.toys.playroom import HIT, fight, foe, toy

MISS = "0000 0000"


def facing(**robot):
    return fight(toy("Bear", seat="ann"), foe("Robot", **robot), foe("Moth"))


def test_both_actions_are_spent_on_a_target_that_still_stands():
    table = facing().claw("bear", "robot", f"{MISS} {MISS}", whole_turn=True)
    assert [line.outcome for line in table.lines()] == ["a miss", "a miss"]
    assert table.current == "robot"


def test_the_last_action_is_one_attack():
    table = facing().claw("bear", "robot", MISS).claw("bear", "robot", MISS, whole_turn=True)
    assert table.current == "robot"


def test_the_second_action_is_kept_once_the_target_is_down():
    table = facing(Durability="Terrible").claw("bear", "robot", f"{HIT} ++++", whole_turn=True)
    assert table.seen("robot")["status"] != "up"
    assert (table.current, table.seen("bear")["actions_left"]) == ("bear", 1)


def test_the_second_action_is_kept_once_the_target_proves_immune():
    table = facing(reactions={"Ripping": "immune"}).claw("bear", "robot", HIT, whole_turn=True)
    assert (table.current, table.seen("bear")["actions_left"]) == ("bear", 1)


def test_typed_dice_serve_one_attack_and_then_the_next():
    table = fight(toy("Bear", seat="ann"), foe("Robot"), typed_dice=True)
    table.claw("bear", "robot", "0000 0000", typed="-1 -2", whole_turn=True)
    assert table.results[2] - table.results[0] == -1
