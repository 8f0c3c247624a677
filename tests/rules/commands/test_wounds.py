from combat.autopilot.forecast.simulation import launched
from tests.support.rehearsal import Table, foe, hero


def test_full_boxes_push_a_wound_up_the_track_and_past_its_end_is_death():
    table, statuses = Table(hero("Ada")), []
    for _ in range(7):
        table.do("wound", "ada", level="Hurt")
        statuses.append(table["ada"]["status"])
    assert statuses == ["up"] * 4 + ["down", "down", "dead"]
    assert table.wounds("ada") == {"hurt": 2, "very_hurt": 2, "incapacitated": 1, "near_death": 1}
    assert "already dead" in table.refuses("wound", "ada", level="scratch").reason


def test_the_down_can_still_roll_but_the_dead_cannot_until_brought_back():
    table, roll = Table(hero("Ada")), {"trait": "Health", "difficulty": "Fair"}
    table.do("wound", "ada", level="incapacitated")
    table.do("check", "ada", **roll, dice="0000 ---")
    table.do("wound", "ada", level="dead")
    assert table.refuses("check", "ada", **roll).reason == "Ada is dead."
    table.do("heal", "ada", level="dead")
    assert table["ada"]["status"] == "down"


def test_someone_let_to_fight_on_does_so_until_the_next_wound_that_would_fell_them():
    table = Table(hero("Ada"))
    table.do("wound", "ada", level="incapacitated")
    table.do("fight_on", "ada")
    table.do("wound", "ada", level="very hurt")
    assert (table["ada"]["status"], table["ada"]["wound_dice"]) == ("up", 3)
    table.do("wound", "ada", level="near_death")
    assert table["ada"]["status"] == "down"


def test_an_unknown_level_or_an_unmarked_box_is_refused():
    table = Table(hero("Ada"))
    assert "not a wound level" in table.refuses("wound", "ada", level="deep").reason
    assert "no such wound" in table.refuses("heal", "ada", level="hurt").reason


def test_a_prepared_foe_who_fights_on_still_does_when_launched():
    table = Table(hero("Ada"))
    table.do("add_scene", id="ambush", name="Ambush")
    table.do("add", **foe("Bart"))
    table.do("wound", "bart", level="incapacitated")
    table.do("fight_on", "bart")
    table.do("send", cast=["bart"], to="ambush")
    state = launched(table.game, table.state, "ambush")
    assert (state.combatants["bart"].status, state.combatants["bart"].fights_on) == ("up", True)
