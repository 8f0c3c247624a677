import pytest

from combat.rules.refusal import Refusal
from tests.rules.toys.playroom import HIT, TOYS, fight, foe, toy
from tests.support.rehearsal import ANN


def duel(bear=None, robot=None, **options):
    return fight(toy("Bear", seat="ann", **bear or {}), foe("Robot", **robot or {}), **options)


def test_dexterity_adds_to_the_attack_and_mobility_to_the_named_defence():
    robot = {"defence": "Block", "Block": "Superb", "Mobility": "Mediocre"}
    table = duel({"Brawl": "Good", "Dexterity": "Great"}, robot).claw("bear", "robot", "-000 +000")
    assert table.results == [2, 3]
    assert table.log() == ["Bear attacks Robot with Claw: a miss"]


def test_a_tie_misses_and_defending_is_free():
    table = duel().claw("bear", "robot", "++00 ++00")
    assert table.lines()[0].detail.endswith("and a tie misses")
    assert table.wounds("robot") == {}
    assert [table.seen(who)["actions_left"] for who in ("bear", "robot")] == [1, 2]


@pytest.mark.parametrize(
    ("dice", "wounds", "status"),
    [
        ("--00", {}, "up"),
        ("-000", {"scratch": 1}, "up"),
        ("0000", {"light": 1}, "up"),
        ("+000", {"deep": 1}, "up"),
        ("++00", {"incapacitating": 1}, "down"),
        ("+++0", {}, "dead"),
        ("++++", {}, "dead"),
    ],
)
def test_the_margin_of_strength_over_durability_sets_the_wound(dice, wounds, status):
    table = duel({"Strength": "Great"}, {"Durability": "Good"}).claw("bear", "robot", HIT + dice)
    assert (table.wounds("robot"), table.seen("robot")["status"]) == (wounds, status)


def test_without_one_hit_kills_it_takes_a_second_such_hit():
    table = duel(one_hit_kills=False).claw("bear", "robot", HIT + "++++")
    assert table.seen("robot")["status"] == "down"
    assert table.claw("bear", "robot", "++++").seen("robot")["status"] == "dead"


def test_durability_is_rolled_last_if_the_table_says_so():
    table = duel(roll_durability=True).claw("bear", "robot", HIT + "0000 -000")
    assert (table.results, table.wounds("robot")) == ([1, 0, 0, -1], {"light": 1})


@pytest.mark.parametrize("kind", ["Crushing", "Poking", "Ripping", "Water", "Acid", "Fire"])
@pytest.mark.parametrize(
    ("reaction", "damage"),
    [("normal", [0]), ("vulnerable", [2]), ("resistant", [-2]), ("immune", [])],
)
def test_a_reaction_changes_the_damage_roll_or_stops_it(kind, reaction, damage):
    table = duel({"attacks": [{"name": "Claw", "type": kind}]}, {"reactions": {kind: reaction}})
    assert table.claw("bear", "robot", HIT + "0000" * len(damage)).results[2:] == damage


def test_a_toy_that_is_down_is_hit_without_either_roll():
    table = duel().wound("robot", "incapacitating").claw("bear", "robot", "0000")
    assert table.wounds("robot") == {"scratch": 1, "incapacitating": 1}
    assert "hit without a roll" in table.lines()[0].detail


def test_the_log_shows_the_whole_working():
    bear = {"Dexterity": "Good", "skill_parts": {"Brawl": "arms"}}
    table = duel(bear, {"reactions": {"Ripping": "vulnerable"}}).wound("bear", "deep", part="arms")
    attack, wound = table.claw("bear", "robot", HIT + "+000", part="legs", modifier=1).lines()
    assert str(attack) == "Bear attacks Robot with Claw: a hit: Deep"
    assert [roll.working(TOYS.ruleset.ladder) for roll in attack.rolls] == [
        "Brawl Fair, Dexterity +1, modifier +1, wounded arms −1, dice +1 = Great",
        "Dodge Fair, dice 0 = Fair",
        "Strength Fair, vulnerable to Ripping +2, wounded arms −1, dice +1 = Great, against Fair",
    ]
    assert attack.detail == "Ripping. Attack Great against defence Fair. Damage +2 on Durability"
    assert str(wound) == "Robot is wounded: Deep (legs)"


def test_a_condition_is_on_every_roll_of_its_toy():
    table = duel().do("add_condition", "bear", name="soggy", modifier=-1)
    table.do("add_condition", "robot", name="tangled", modifier=-2)
    assert table.claw("bear", "robot", "0000 0000 0000").results == [-1, -2, -1]


def test_real_dice_may_be_zero_or_negative_and_are_marked_as_typed():
    table = duel(typed_dice=True).claw("bear", "robot", "-000", typed="0, -2", by=ANN)
    rolls = table.events()[0].rolls
    assert [(roll.result, roll.typed) for roll in rolls] == [(0, True), (-1, False), (-2, True)]
    with pytest.raises(Refusal, match="does not take typed dice"):
        duel().claw("bear", "robot", typed="0")


@pytest.mark.parametrize("spent", [0, 1])
def test_attacking_and_ending_the_turn_in_one_press_ends_one_turn(spent):
    table = duel()
    for _ in range(spent):
        table.do("move", "bear", inches=1)
    assert table.claw("bear", "robot", "0000 0000", end_turn=True).current == "robot"


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"attack": "Bite"}, "attack", "Bear has no attack “Bite”. Use Claw"),
        ({"target": "bear"}, "target", "Pick someone else"),
        ({"target": "ghost"}, "target", "Ghost is dead"),
        ({"target": "idler"}, "target", "Idler is not in this fight"),
        ({"part": "tail"}, "part", "Robot has no part called “tail”"),
        ({"parts": ["tail"]}, "parts", "Bear has no part called “tail”"),
    ],
)
def test_a_bad_attack_is_refused_with_its_field_and_cause(change, field, cause):
    table = fight(toy("Bear"), foe("Robot"), foe("Ghost"), foe("Idler"))
    table.wound("ghost", "dead").do("sit_out", "idler")
    with pytest.raises(Refusal, match=cause) as refused:
        table.do("attack", "bear", **{"target": "robot", "attack": "Claw"} | change)
    assert refused.value.field == field
