import pytest

from combat.rules.refusal import Refusal
from tests.support.rehearsal import ANN, Table, foe, hero

MINUTE, HOUR, DAY = 60, 3600, 86_400


def wounded(*levels, **sheet):
    table = Table(hero("Ada", **sheet), hero("Doc", seat="ann", skills={"Medicine": "Good"}))
    for level in levels:
        table.do("wound", "ada", level=level)
    return table


def test_a_scratch_heals_every_four_minutes_from_the_first_and_spare_time_carries_over():
    table = wounded()
    table.do("pass_time", seconds=3 * MINUTE)
    table.do("wound", "ada", level="scratch")
    table.do("pass_time", seconds=4 * MINUTE - 1)
    table.do("wind", "ada", amount="2d6")
    assert (table.wounds("ada"), table["ada"]["scratch_heals_in"]) == ({"scratch": 3}, 1)
    table.do("pass_time", seconds=3 * MINUTE + 1)
    assert (table.wounds("ada"), table["ada"]["scratch_heals_in"]) == ({"scratch": 2}, MINUTE)


def test_time_spent_unhurt_is_not_banked():
    table = wounded("scratch")
    table.do("pass_time", seconds=7 * MINUTE)
    table.do("wound", "ada", level="scratch")
    assert table["ada"]["scratch_heals_in"] == 4 * MINUTE


def test_the_rounds_of_a_fight_count_toward_healing():
    table = wounded("scratch")
    table.do("pass_time", seconds=4 * MINUTE - 5)
    table.deal("AS KS").end_turns("ada", "doc")
    assert table.wounds("ada") == {}


@pytest.mark.parametrize(
    ("wound", "against", "eased"),
    [
        ("hurt", 1, "scratch"),
        ("very_hurt", 2, "hurt"),
        ("incapacitated", 3, "very_hurt"),
        ("near_death", 4, "incapacitated"),
    ],
)
def test_every_five_days_a_health_roll_with_no_wound_dice_may_lower_a_wound(wound, against, eased):
    table = wounded(wound, attributes={"Health": "Good"})
    table.do("pass_time", seconds=5 * DAY - 1)
    table.do("pass_time", seconds=1, dice="-000")
    assert (table.rolls[0].against, table.wounds("ada")) == (against, {wound: 1})
    table.do("pass_time", seconds=5 * DAY, dice=("+" * (against - 1)).ljust(4, "0"))
    assert table.wounds("ada") == {eased: 1}


def test_the_five_days_count_from_the_first_wound_and_the_lightest_rolls_first():
    table = wounded("very_hurt")
    table.do("pass_time", seconds=4 * DAY)
    table.do("wound", "ada", level="hurt")
    assert table["ada"]["healing_roll_in"] == DAY
    table.do("pass_time", seconds=DAY, dice="0000 ++00")
    assert ([roll.against for roll in table.rolls], table.wounds("ada")) == ([1, 2], {"hurt": 2})


def test_if_the_level_below_is_full_one_of_those_is_lowered_instead():
    table = wounded("hurt", "hurt", "very_hurt")
    table.do("pass_time", seconds=5 * DAY, dice="0000 0000 ++00")
    assert table.wounds("ada") == {"scratch": 1, "hurt": 1, "very_hurt": 1}


def test_a_long_rest_plays_out_in_time_order_and_brings_the_down_back_up():
    table = wounded("incapacitated")
    table.do("pass_time", seconds=15 * DAY + 4 * MINUTE, dice="+++0 ++00 +000")
    assert (table.wounds("ada"), table["ada"]["status"]) == ({}, "up")


def test_a_passing_condition_does_not_weigh_on_next_weeks_roll():
    table = wounded("hurt")
    table.do("add_condition", "ada", name="Stunned", modifier=-3, rounds=1)
    table.do("pass_time", seconds=6 * DAY, dice="+000")
    assert table.wounds("ada") == {}


def test_ten_years_cost_only_their_rolls_and_make_one_short_summary():
    table = wounded("scratch", "hurt", "very_hurt", "incapacitated", "near_death")
    told = table.do("pass_time", seconds=3650 * DAY, luck=1)
    assert table.wounds("ada") == {}
    assert 10 <= len(table.rolls) <= 4 * 730
    assert [item.event.kind for item in told] == [
        "time_passed",
        "deadlands.rested",
        "status_changed",
    ]
    assert len(told[1].dump()["event"]["rolls"]) == 6
    assert len(table.do("pass_time", seconds=3650 * DAY)) == 1


def test_the_dead_do_not_heal():
    table = wounded("scratch", "hurt", "dead")
    table.do("pass_time", seconds=30 * DAY)
    assert table.wounds("ada") == {"scratch": 1, "hurt": 1}
    assert table.refuses("medicine", "doc", target="ada").reason == "Ada is dead."


def test_medicine_takes_the_healers_wound_dice_and_in_a_fight_the_action():
    table = wounded().deal("KS AS")
    table.do("wound", "doc", level="hurt")
    table.do("medicine", "doc", target="doc", dice="0000 -")
    assert table.wounds("doc") == {"hurt": 1}
    assert "spent" in table.refuses("act", "doc", text="Curses").reason


def test_offering_medicine_to_a_foe_tells_nothing_of_its_lesser_wounds():
    table = wounded()
    table.do("add", **foe("Bart"))
    table.do("wound", "bart", level="very_hurt")
    table.do("wound", "bart", level="hurt")
    offer = {"target": "bart", "level": "hurt", "by": ANN}
    reason = table.refuses("medicine", "doc", **offer).reason
    with pytest.raises(Refusal, match=reason):
        table.preview("medicine", "doc", **offer)


def test_treating_a_foe_names_no_wound_but_the_worst_to_players():
    table = Table(foe("Bart"), foe("Sawbones"))
    for level in ("very_hurt", "hurt"):
        table.do("wound", "bart", level=level)
    table.do("medicine", "sawbones", target="bart", level="hurt", dice="0000")
    assert table.log()[-1] == "Sawbones treats Bart (Hurt): Poor, no help"
    assert table.log(ANN)[-1] == "Sawbones treats Bart: Poor, no help"
    assert table.events(ANN)[-1].rolls[0].against is None
    table.do("medicine", "sawbones", target="bart", dice="0000")
    assert table.log(ANN)[-1] == "Sawbones treats Bart (Very Hurt): Poor, no help"
