import pytest

from combat.rules.deadlands.health.damage import wound_from
from tests.support.rehearsal import Table, foe, hero

WOUNDS = dict(
    zip(
        ".SHVIN", (None, "scratch", "hurt", "very_hurt", "incapacitated", "near_death"), strict=True
    )
)
# One letter for each level of damage, from Abysmal -1 to Beyond Legendary +1.
BY_HEALTH = {
    -4: ".SHVINNNNNNNN",
    -3: ".SHVINNNNNNNN",
    -2: "..SHVINNNNNNN",
    -1: "..SSHVINNNNNN",
    0: "..SSHHVINNNNN",
    1: "..SSHHVVINNNN",
    2: "...SSHHVVINNN",
    3: "...SSHHHVVINN",
    6: "...SSHHHVVINN",
}


@pytest.mark.parametrize(("health", "row"), BY_HEALTH.items())
def test_every_cell_of_the_damage_table(health, row):
    assert [wound_from(damage, health) for damage in range(-5, 8)] == [WOUNDS[w] for w in row]


def test_dynamite_hurts_several_at_once_each_by_health_and_armour():
    table = Table(hero("Ada"), foe("Bart", armour=2), foe("Ox", attributes={"Health": "Great"}))
    table.do("damage", targets=["ada", "bart", "ox", "ox"], level="Great", cause="dynamite")
    wounds = [table.wounds(who) for who in ("ada", "bart", "ox")]
    assert wounds == [{"incapacitated": 1}, {"hurt": 1}, {"very_hurt": 1}]


def test_a_fall_can_ignore_armour():
    table = Table(foe("Bart", armour=5))
    table.do("damage", targets=["bart"], level="Fair", armour=False)
    assert table.wounds("bart") == {"hurt": 1}


def test_the_marshal_can_overrule_what_a_blow_did():
    table = Table(hero("Ada"))
    table.do("damage", targets=["ada"], level="Superb")
    table.do("overrule", "ada", level="hurt")
    assert (table.wounds("ada"), table["ada"]["status"]) == ({"hurt": 1}, "up")
    table.do("overrule", "ada", level="none")
    assert table.wounds("ada") == {}
