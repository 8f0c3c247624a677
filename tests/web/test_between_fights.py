"""The one main button between fights."""

import re

from tests.support.party import Tab


def main_buttons(seat):
    bar = Tab.of(seat).read().partition('class="centre"')[2].partition('id="latest"')[0]
    return re.findall(r'<button[^>]* class="go"[^>]*>([^<]+)', bar)


def test_it_is_about_the_scene_until_foes_stand_in_one(either):
    gm = either.gm
    assert main_buttons(gm) == ["Show a scene"]
    gm.do("add_scene", id="yard", name="The yard")
    gm.do("add_scene", id="barn", name="The barn")
    gm.do("show_scene", scene="yard")  # the rat joins the first scene
    assert main_buttons(gm)[0].startswith("Start")
    gm.do("show_scene", scene="barn")
    assert main_buttons(gm) == ["Show another scene"]


def test_a_player_is_offered_a_roll(either):
    assert main_buttons(either.ann) == ["Make a roll"]


def test_a_player_whose_character_is_in_another_scene_is_told_so(party):
    for scene in ("yard", "barn"):
        party.gm.do("add_scene", id=scene, name=scene)
    party.gm.do("show_scene", scene="yard")
    party.gm.do("send", cast=["ace"], to="barn")
    page = Tab.of(party.ann).read()
    assert "Ace waits in another scene" in page
    assert "You need a character" not in page


def test_it_does_not_spring_an_ambush_that_nobody_has_seen(party):
    gm = party.gm
    gm.do("add_scene", id="yard", name="The yard")
    gm.do("show_scene", scene="yard")
    gm.do("hide_several", cast=["rat"])
    assert main_buttons(gm) == ["Ask for a roll…"]
    assert "Start the fight" in Tab.of(gm).read()
    gm.do("add", sheet={"name": "Bat", "side": "foes"})
    assert main_buttons(gm)[0].startswith("Start")
