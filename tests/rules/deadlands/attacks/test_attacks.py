import pytest

from tests.support.rehearsal import ANN, Table, foe, hero

DRAWN = [{"name": name, "state": "drawn"} for name in ("Revolver", "Knife")]
SKILLS = {"Shootin'": "Fair", "Fightin'": "Fair", "Quick Draw": "Fair"}


def duel(weapons=DRAWN, bart=None, **ada):
    ada = hero("Ada", seat="ann", skills=SKILLS, weapons=weapons, **ada)
    return Table(ada, foe("Bart", **(bart or {})), foe("Clem")).deal("AS KS QS")


def shot(**terms):
    return {"weapon": "Revolver", "targets": ["bart"], **terms}


def revolver(table):
    carried = table["ada"]["weapons"]["Revolver"]
    return carried["state"], carried["loaded"]


@pytest.mark.parametrize(
    ("terms", "against"),
    [
        ({"range": "point_blank"}, -1),
        ({}, 0),
        ({"range": "medium"}, 1),
        ({"range": "long"}, 2),
        ({"cover": 1}, 1),
        ({"range": "long", "cover": 2}, 4),
        ({"difficulty": "Terrible"}, -3),
    ],
)
@pytest.mark.parametrize(("mode", "easier"), [("snap", 0), ("aimed", 1)])
def test_range_and_cover_set_the_difficulty_and_aiming_lowers_it(terms, against, mode, easier):
    table = duel()
    table.do("shoot", "ada", **shot(mode=mode, **terms), dice="0000")
    assert table.rolls[0].against == against - easier


@pytest.mark.parametrize(
    ("dice", "wounds"),
    [
        ("-000", {}),
        ("0000", {"hurt": 1}),
        ("+000", {"hurt": 1}),
        ("++00", {"very_hurt": 1}),
        ("+++0", {"incapacitated": 1}),
        ("++++", {"near_death": 1}),
    ],
)
def test_each_degree_of_success_after_the_first_adds_a_level_of_damage(dice, wounds):
    table = duel()
    table.do("shoot", "ada", **shot(mode="snap"), dice=dice)
    assert table.wounds("bart") == wounds


@pytest.mark.parametrize(("armour", "wounds"), [(1, {"hurt": 1}), (3, {"scratch": 1}), (4, {})])
def test_armour_takes_levels_off(armour, wounds):
    table = duel(bart={"armour": armour})
    table.do("shoot", "ada", **shot(), dice="0000")
    assert table.wounds("bart") == wounds


def test_an_ace_that_falls_short_hits_with_a_margin_of_nothing():
    table = duel()
    table.do("shoot", "ada", **shot(difficulty="Beyond Legendary", mode="snap"), dice="++++")
    assert table.wounds("bart") == {"hurt": 1}


def test_every_shot_of_a_flurry_takes_a_disadvantage_for_each_beyond_the_first():
    table = duel()
    flurry = shot(mode="snap", targets=["bart", "clem", "bart"])
    table.do("shoot", "ada", **flurry, dice="++00 +++0 ++-0")
    assert [roll.result for roll in table.rolls] == [0, 1, -1]
    assert (table.wounds("bart"), table.wounds("clem")) == ({"hurt": 1}, {"hurt": 1})
    assert revolver(table) == ("drawn", 3)


def test_a_flurry_finishes_though_its_target_dies():
    table = duel(bart={"boxes": {"hurt": 0, "very_hurt": 0, "incapacitated": 0, "near_death": 0}})
    table.do("shoot", "ada", **shot(mode="snap", shots=3), dice="0000 0000 0000")
    assert (table["bart"]["status"], revolver(table)) == ("dead", ("drawn", 3))


@pytest.mark.parametrize(
    ("place", "dice", "wound"),
    [
        ("head", "0000", "hurt"),
        ("head", "+000", "incapacitated"),
        ("The vitals", "+000", "incapacitated"),
        ("hand", "+000", "very_hurt"),
    ],
)
def test_a_called_shot_needs_a_margin_of_two_and_the_head_or_vitals_add_a_level(place, dice, wound):
    table = duel()
    table.do("shoot", "ada", **shot(called=place), dice=dice)
    assert table.wounds("bart") == {wound: 1}


@pytest.mark.parametrize(
    ("carried", "terms", "reason"),
    [
        ({"state": "holstered"}, {}, "Draw it first"),
        ({"state": "dropped"}, {}, "Draw it first"),
        ({"loaded": 0}, {}, "empty"),
        ({"loaded": 1}, {"mode": "snap", "shots": 2}, "only 1 shot left"),
        ({}, {"mode": "snap", "shots": 4}, "at most 3 shots"),
        ({}, {"targets": ["bart", "clem"]}, "one shot at one target"),
        ({}, {"mode": "snap", "called": "head"}, "needs aim"),
        ({}, {"targets": ["ada"]}, "someone else"),
        ({}, {"weapon": "Knife"}, "melee weapon"),
        ({}, {"weapon": "Cannon"}, "no weapon called"),
    ],
)
def test_a_shot_that_cannot_be_made_is_refused(carried, terms, reason):
    table = duel()
    table.do("set_weapon", "ada", weapon="Revolver", **carried)
    assert reason in table.refuses("shoot", "ada", **shot(**terms)).reason


def test_attacks_are_made_only_in_turns_and_not_at_the_dead():
    table = duel()
    table.do("wound", "bart", level="dead")
    assert table.refuses("shoot", "ada", **shot()).reason == "Bart is dead."
    assert "not Clem's turn" in table.refuses("strike", "clem", target="ada").reason
    table.do("end_fight")
    assert "no fight" in table.refuses("strike", "ada", target="clem").reason


@pytest.mark.parametrize(
    ("strength", "weapon", "wound"),
    [
        ("Terrible", "Knife", "hurt"),
        ("Great", "Knife", "incapacitated"),
        ("Fair", None, "scratch"),
        ("Superb", None, "very_hurt"),
    ],
)
def test_melee_is_against_parry_and_rated_by_weapon_or_strength(strength, weapon, wound):
    table = duel(attributes={"Strength": strength}, bart={"skills": {"Fightin'": "Good"}})
    table.do("strike", "ada", target="bart", weapon=weapon, dice="+000")
    assert (table.rolls[0].against, table.wounds("bart")) == (1, {wound: 1})


@pytest.mark.parametrize("place", ["holstered", "dropped"])
def test_drawing_or_picking_up_takes_the_action(place):
    table = duel([{"name": "Revolver", "state": place}])
    table.do("draw", "ada", weapon="Revolver")
    assert revolver(table) == ("drawn", 6)
    assert "spent" in table.refuses("shoot", "ada", **shot(mode="snap")).reason


def test_a_reload_fills_the_weapon_and_takes_the_action():
    table = duel([{"name": "Revolver", "state": "drawn", "loaded": 1}])
    table.do("reload", "ada", weapon="Revolver")
    assert revolver(table) == ("drawn", 6)
    assert "spent" in table.refuses("shoot", "ada", **shot()).reason


def test_putting_a_weapon_away_is_simple_and_outside_a_fight_drawing_is_free():
    table = duel()
    table.do("put_away", "ada", weapon="Revolver")
    table.do("strike", "ada", target="bart", dice="---0")
    table.do("end_fight")
    table.do("draw", "ada", weapon="Revolver", by=ANN)
    assert revolver(table) == ("drawn", 6)


def test_after_a_quick_draw_only_a_quick_attack_with_that_weapon_may_follow():
    table = duel([DRAWN[0], "Knife"])
    table.do("quick_draw", "ada", weapon="Knife", dice="0000", end_turn=True)
    assert "Quick Draw" in table.refuses("shoot", "ada", **shot(mode="snap")).reason
    assert "Quick Draw" in table.refuses("act", "ada", text="Dances").reason
    table.do("strike", "ada", target="bart", weapon="Knife", dice="0000")
    assert "spent" in table.refuses("strike", "ada", target="bart", weapon="Knife").reason


def test_after_a_quick_draw_ace_only_the_first_shot_is_called():
    table = duel(["Revolver"])
    table.do("quick_draw", "ada", weapon="Revolver", dice="++++")
    flurry = shot(mode="snap", targets=["bart", "clem"], called="head")
    table.do("shoot", "ada", **flurry, dice="+++0 +++0")
    assert (table.wounds("bart"), table.wounds("clem")) == ({"incapacitated": 1}, {"very_hurt": 1})


@pytest.mark.parametrize(
    ("weapon", "die", "state", "wounds"),
    [
        ({"name": "Revolver"}, "-", "drawn", {"hurt": 1}),
        ({"name": "Revolver"}, "0", "dropped", {}),
        ({"name": "Revolver"}, "+", "dropped", {}),
        ({"name": "Revolver", "loaded": 0}, "-", "dropped", {}),
        ({"name": "Knife"}, "-", "dropped", {}),
    ],
)
def test_a_quick_draw_bust_drops_the_weapon_or_fires_it_into_a_foot(weapon, die, state, wounds):
    table = duel([weapon])
    table.do("quick_draw", "ada", weapon=weapon["name"], dice=f"---- {die}")
    assert (table["ada"]["weapons"][weapon["name"]]["state"], table.wounds("ada")) == (
        state,
        wounds,
    )
    assert "spent" in table.refuses("act", "ada", text="Hops").reason


def test_editing_a_sheet_leaves_its_weapons_as_drawn_and_as_loaded():
    table = duel()
    table.do("shoot", "ada", **shot(), dice="---0")
    table.do("edit", "ada", sheet={"weapons": ["Shotgun", "Revolver"]})
    assert revolver(table) == ("drawn", 5)


def gang(count, **ada):
    bandits = foe("Thug", skills=SKILLS, group="Gang") | {"count": count}
    return Table(bandits, hero("Ada", **ada)).deal("AS KS")


def test_a_group_attacks_in_one_press_until_its_target_falls():
    table = gang(3)
    table.do("strike", "thug-1", target="ada", whole_group=True, dice="--00 ++++")
    assert (table["ada"]["status"], table.current) == ("down", "thug-3")


def test_a_volley_waits_for_a_holder_at_each_attack():
    table = gang(2)
    table.end_turns("thug-1", "thug-2")
    table.do("hold", "ada")
    table.do("strike", "thug-1", target="ada", whole_group=True)
    table.do("pass", "ada", dice="0000")
    assert table.view()["declared"] == "thug-2"
    table.do("pass", "ada", dice="0000")
    assert (table.wounds("ada"), table.current) == ({"scratch": 2}, "ada")


def test_a_volley_does_not_bring_a_hidden_namesake_out():
    table = Table(foe("Bart", group="Gang"), foe("Clem", group="Gang", hidden=True), hero("Ada"))
    table.deal("AS KS QS").do("strike", "bart", target="ada", whole_group=True, dice="0000")
    assert (table.current, table["clem"]["hidden"]) == ("clem", True)


def test_a_chip_can_soften_any_wound_of_a_volley():
    table = gang(2)
    table.do("give_chip", "ada", chip="red")
    table.do("strike", "thug-1", target="ada", whole_group=True, dice="++00 --00")
    assert table.wounds("ada") == {"hurt": 1}
    table.do("spend_chip", "ada", chip="red", on="wound")
    assert table.wounds("ada") == {}
