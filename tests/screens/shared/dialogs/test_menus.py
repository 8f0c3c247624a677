"""The dialogs about the table itself: who may open them, and what they offer."""

import json
import re

from tests.support.party import Tab


def commands(html):
    return [json.loads(found) for found in re.findall(r"data-command='([^']*)'", html)]


def ticked(html):
    return re.findall(r'type="checkbox" name="[\w.]*combatants\[\]" value="([\w-]+)" checked', html)


def test_the_menu_offers_only_what_can_be_done_now(party):
    gm = Tab.of(party.gm)
    assert commands(gm.read("dialog/menu")) == [{"do": "open_session"}]
    party.gm.do("open_session")
    party.gm.do("start")
    assert commands(gm.read("dialog/menu")) == [{"do": "end_fight"}]
    assert "dialog/award" in gm.read("dialog/menu")
    assert commands(Tab.of(party.ann).read("dialog/menu")) == []


def test_a_fight_ticks_everyone_and_a_launch_only_the_heroes(party):
    gm, scene = Tab.of(party.gm), party.prepare().scene
    plain, launch = gm.read("dialog/start"), gm.read(f"dialog/start?scene={scene}")
    assert commands(plain) == [{"do": "start", "deal": True, "combatants": []}]
    assert commands(launch) == [
        {"do": "launch", "scene": scene, "start": {"deal": True, "combatants": []}}
    ]
    assert set(ticked(plain)) == set(party.gm.view()["combatants"])
    assert set(ticked(plain)) - set(ticked(launch)) == {"rat"}


def test_a_number_among_the_options_starts_at_its_own_least(party):
    html = Tab.of(party.gm).read("dialog/settings")
    assert re.search(r'name="options.deal_every" value="3"[^>]* min="1"', html)


def test_entries_shown_again_do_not_take_the_ids_of_the_log(party):
    party.gm.do("say", text="Riders on the ridge")
    ann = Tab.of(party.ann)
    in_the_log = set(re.findall(r'id="([\w-]+)" class="entry', ann.read()))
    missed = ann.read("dialog/missed?since=0")
    again = set(re.findall(r'id="([\w-]+)" class="entry', missed))
    assert "Riders on the ridge" in missed
    assert in_the_log
    assert again
    assert not in_the_log & again
