import pytest

from combat.rules.deadlands.ruleset import LADDER
from tests.support.rehearsal import Table, hero


def check(table, dice, trait="Agility", difficulty="Fair", **arguments):
    (told,) = table.do("check", "doc", trait=trait, difficulty=difficulty, dice=dice, **arguments)
    return told.event


def result(table, dice, **arguments):
    return check(table, dice, **arguments).rolls[0].result


@pytest.fixture
def table():
    return Table(hero("Doc", skills={"Shootin'": "Great"}))


def test_the_result_is_level_and_dice_and_modifier_and_meeting_the_difficulty_succeeds(table):
    event = check(table, "++-0", "Shootin'", "Great", modifier=-1)
    assert (event.rolls[0].result, event.success) == (2, True)
    assert not check(table, "+--0", "Shootin'", "Great").success


def test_a_skill_defaults_to_poor_and_is_found_however_it_is_spelt(table):
    assert result(table, "0000", trait="Juggling") == -2
    assert result(table, "0000", trait="shooting") == 2


@pytest.mark.parametrize(
    ("net", "total"), [(0, -2), (1, -1), (2, 0), (3, 0), (4, 1), (5, 1), (6, 2)]
)
def test_advantages_remove_minuses_and_disadvantages_remove_pluses(table, net, total):
    assert result(table, "---+", advantage=net) == total
    assert result(table, "+++-", advantage=-net) == -total


def test_an_advantage_does_nothing_without_a_minus_among_the_four_base_dice(table):
    table.do("wound", "doc", level="hurt")
    assert result(table, "+000 -", advantage=2) == 0


def test_a_gift_and_a_fault_touch_only_their_trait_and_cancel_one_for_one():
    gifts = [{"name": "Nimble", "trait": "agility"}, "Lucky"]
    table = Table(hero("Doc", gifts=gifts, faults=[{"name": "Wheezy", "trait": "Health"}]))
    assert result(table, "+-00") == 1
    assert result(table, "+-00", trait="Health") == -1
    assert result(table, "+-00", advantage=-1) == 0
    assert result(table, "+-00", trait="'") == -2


@pytest.mark.parametrize(
    ("wound", "count"),
    [("scratch", 0), ("hurt", 1), ("very_hurt", 2), ("incapacitated", 3), ("near_death", 4)],
)
def test_the_worst_wound_alone_gives_wound_dice_which_count_only_minuses(table, wound, count):
    table.do("wound", "doc", level="hurt" if count else "scratch")
    table.do("wound", "doc", level=wound)
    assert table["doc"]["wound_dice"] == count
    assert result(table, "0000" + "-" * count) == -count
    assert result(table, "0000" + "+" * count) == 0


@pytest.mark.parametrize(("joker", "results"), [("RJ", [1, 0, 0]), ("BJ", [0, 0, -1])])
def test_a_joker_adds_a_die_that_counts_one_way(table, joker, results):
    table.deal(joker)
    assert [result(table, f"0000 {face}") for face in "+0-"] == results


@pytest.mark.parametrize(
    ("dice", "terms", "ace", "bust"),
    [
        ("++++", {"modifier": -9, "advantage": -2}, True, False),
        ("----", {"modifier": 9, "advantage": 2}, False, True),
        ("0000", {"modifier": 5}, True, False),
        ("0000", {"modifier": 4}, False, False),
        ("0000", {"modifier": -4}, False, True),
        ("0000", {"modifier": -3}, False, False),
    ],
)
def test_aces_and_busts_come_from_the_dice_or_else_from_the_result(table, dice, terms, ace, bust):
    (roll,) = check(table, dice, **terms).rolls
    assert (roll.ace, roll.bust) == (ace, bust)


def test_an_ace_always_succeeds_and_a_bust_always_fails(table):
    assert check(table, "++++", difficulty="Beyond Legendary").success
    assert not check(table, "----", "Shootin'", "Abysmal").success


def test_taking_twice_the_time_lowers_the_difficulty_by_one(table):
    assert check(table, "-000", take_time=True).success
    assert not check(table, "--00", take_time=True).success


def test_an_extra_effect_needs_a_margin_of_two(table):
    assert "Effect happens" in check(table, "++00", extra_effect="Quietly").line(LADDER).detail
    assert "does not happen" in check(table, "+000", extra_effect="Quietly").line(LADDER).detail


def test_the_working_shows_every_step(table):
    table.deal("RJ").do("wound", "doc", level="hurt")
    (roll,) = check(table, "+-00 - +", "Shootin'", advantage=3).rolls
    assert roll.working(table.game.ruleset.ladder) == (
        "Shootin' Great, 3 Advantages +1, dice +1, wound die −1, red joker +1 "
        "= Amazing, against Fair"
    )
