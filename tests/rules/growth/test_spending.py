from dataclasses import replace

import pytest

from combat.rules.growth.prices import PriceList
from tests.support.rehearsal import ANN, BOB, Table, foe, hero


def posse(points=20, **ada):
    return Table(hero("Ada", seat="ann", bounty=points, **ada), hero("Cy", seat="bob"), foe("Bart"))


def sheet(table, who="ada"):
    return table.state.combatants[who].sheet


def prices_paid(table, trait, levels):
    paid = []
    for _ in range(levels):
        had = sheet(table).bounty
        table.do("improve", "ada", trait=trait, by=ANN)
        paid.append(had - sheet(table).bounty)
    return paid


def test_each_level_costs_its_published_price_up_to_superb():
    spark = {"name": "Spark", "level": "Poor", "hand": "Flush"}
    table = posse(500, attributes={"Health": "Terrible"}, hexes=[spark])
    assert prices_paid(table, "health", 6) == [6, 12, 18, 24, 30, 36]
    assert prices_paid(table, "shooting", 5) == prices_paid(table, "Spark", 5) == [2, 4, 6, 8, 10]
    assert (sheet(table).skills, sheet(table).hex("Spark").hand) == ({"Shootin'": 3}, "Flush")
    for trait in ("Health", "Shootin'", "Spark"):
        assert (
            table.refuses("improve", "ada", trait=trait).reason == "Nothing is bought past Superb."
        )
    assert "Ada improves Spark: Great → Superb" in table.log(BOB)


def test_a_new_hex_starts_like_a_new_skill():
    table = posse(2)
    table.do("improve", "ada", trait="Spark", among="hexes", by=ANN)
    assert (sheet(table).hex("Spark").level, sheet(table).bounty) == (-1, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"trait": "Agility"}, "That costs 24 Bounty Points, and Ada has 20 to spend."),
        ({"trait": "Initiative"}, "Initiative follows from other traits"),
        ({"trait": "Sneak"}, "There is no price for reaching Poor"),
        ({"trait": "Search", "to": 0}, "Ada has Search at Poor now."),
        ({"trait": "Search", "among": "weapons"}, "A new trait goes among skills or hexes."),
    ],
)
def test_what_cannot_be_bought_says_why(arguments, cause):
    table = posse(skills={"Sneak": "Terrible"})
    assert cause in table.refuses("improve", "ada", by=ANN, **arguments).reason


def test_nothing_is_bought_or_approved_during_a_fight():
    table = posse()
    table.do("buy", "ada", extra="trick", name="Flare", by=ANN)
    table.do("start")
    for do, arguments in (("improve", {"trait": "Sneak"}), ("approve_purchase", {"name": "Flare"})):
        assert "during a fight" in table.refuses(do, "ada", **arguments).reason


def test_points_that_wait_for_approval_are_spent_once():
    table = posse(9)
    table.do("buy", "ada", extra="medium_gift", name="Lucky", by=ANN)
    assert "with 8 set aside" in table.refuses("improve", "ada", trait="Sneak", by=ANN).reason
    assert "Lucky" not in table.shown_to(BOB)
    table.do("approve_purchase", "ada", name="Lucky")
    assert ([gift.name for gift in sheet(table).gifts], sheet(table).bounty) == (["Lucky"], 1)
    assert not sheet(table).is_lucky
    table.refuses("approve_purchase", "ada", name="Lucky")
    table.do("undo")
    table.do("cancel_purchase", "ada", name="Lucky")
    assert (sheet(table).gifts, prices_paid(table, "Sneak", 2)) == ((), [2, 4])


def test_an_approval_is_refused_once_the_points_are_gone():
    table = posse(3)
    table.do("buy", "ada", extra="specialty", name="Rifles", by=ANN)
    table.do("edit", "ada", sheet={"bounty": 2})
    assert "has 2 to spend" in table.refuses("approve_purchase", "ada", name="Rifles").reason


def test_another_price_list_can_have_a_level_approved():
    table = posse(20, skills={"Sneak": "Superb"})
    prices = PriceList(
        field="bounty", point="point", attributes={1: 6}, skills={4: 16},
        trait_kinds={"skills": "skill"}, approved_levels=(4,),
    )  # fmt: skip
    table.game = replace(table.game, prices=prices)
    assert prices_paid(table, "Sneak", 1) == [0]
    assert "waiting" in table.refuses("improve", "ada", trait="Sneak", by=ANN).reason
    table.do("approve_purchase", "ada", name="Sneak")
    assert (sheet(table).level("Sneak"), sheet(table).bounty) == (4, 4)


def test_closing_a_session_with_an_award_is_one_undo():
    table = posse(0)
    table.do("open_session", luck=1)
    before = table.state
    nothing = {"combatants": ["ada"], "points": 0}
    assert "Pick what to award" in table.refuses("close_session", award=nothing).reason
    table.do("close_session", award={"combatants": ["ada", "cy"], "points": 3, "chip": "legend"})
    assert [(sheet(table, who).bounty, table[who]["chips"][-1]) for who in ("ada", "cy")] == [
        (3, "legend")
    ] * 2
    assert "Ada and Cy each earn 3 Bounty Points" in table.log(BOB)
    table.do("undo")
    assert table.state == before


def test_a_foes_award_is_not_told_to_players():
    table = posse(0)
    table.do("award", combatants=["bart", "ada", "ada"], points=2)
    assert (table.log(ANN)[-1], sheet(table).bounty) == ("Ada earns 2 Bounty Points", 2)
    assert not any("Bart earns" in line for line in table.log(ANN))


def test_toys_has_no_advancement():
    table = Table(hero("Ted", seat="ann"), rules="toys")
    table.do("open_session")
    assert "no command" in table.refuses("award", combatants=["ted"], points=1).reason
    assert "no points" in table.refuses("close_session", award={"points": 1}).reason
    assert not any(name in table.shown_to(ANN) for name in ("/improve", "/award"))
