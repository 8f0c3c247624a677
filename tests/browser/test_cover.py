"""Cover that the table works out takes no taps."""

import re

from playwright.sync_api import expect

from tests.support.action_bar import main_button, tap, token
from tests.support.pages import sit, site  # noqa: F401
from tests.support.party import Party

GUN = {"name": "Revolver", "state": "drawn"}


def test_a_shot_at_a_new_target_behind_cover_is_two_taps(api, phone):
    party = Party(api, "deadlands")
    party.gm.do("edit", who="ace", sheet={"weapons": [GUN]})
    party.gm.do("add", sheet={"id": "bat", "name": "Bat", "side": "foes"})
    party.gm.do("lay_mat", width=30, height=20)
    party.gm.do("add_obstacle", label="Trough", kind="low", x=14.5, y=4, width=1, height=4)
    for who, at in {"ace": [8, 10], "bo": [4, 4], "rat": [13, 15], "bat": [17, 5]}.items():
        party.gm.do("place", who=who, to=at)
    party.to_turn_of("ace")
    ann = sit(phone(viewport={"width": 360, "height": 640}), party.ann)
    ann.evaluate("document.getElementById('missed')?.remove()")  # it lies over the scene
    expect(main_button(ann)).to_have_text(re.compile("Fire at Rat, and end turn"))

    spoken = re.compile("% to hit, heavy cover: the trough$")
    expect(ann.locator("#token-bat")).to_have_accessible_name(spoken)
    tap(token(ann, "bat"))
    expect(ann.locator(".aim-line:visible")).to_contain_text("heavy cover: the trough")
    expect(main_button(ann)).to_have_text(re.compile("Fire at Bat, and end turn"))
    tap(main_button(ann))
    expect(ann.locator("#log")).to_contain_text("heavy cover: the trough")
