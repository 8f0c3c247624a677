"""The characters that come with the default settings."""

from combat.rules.plain_fudge.game import FUDGE
from combat.rules.plain_fudge.growth import starting_allowances


def test_every_hero_is_within_the_starting_limits_and_has_a_power():
    heroes = [sheet for sheet in FUDGE.ready_made if sheet.side == "heroes"]
    assert len(heroes) >= 6
    for sheet in heroes:
        assert all(one.taken <= one.free for one in starting_allowances(sheet)), sheet.name
        assert sheet.powers


def test_each_has_a_face_of_its_own_and_the_skills_that_its_weapons_use():
    assert len({sheet.face for sheet in FUDGE.ready_made}) == len(FUDGE.ready_made)
    for sheet in FUDGE.ready_made:
        named = {trait for _, trait in sheet.traits_named()}
        assert named <= set(sheet.skills) <= set(FUDGE.ruleset.skills), sheet.name
