"""One fight in the fog, in the two engines that the other tests do not use."""

import pytest

from tests.support.fog import build_house
from tests.support.journal import texts
from tests.support.other_browsers import firefox, webkit
from tests.support.party import Party, story
from tests.support.powers import DYNAMITE

DOOR, BEYOND = (20, 10), (26, 10)
GUNSLINGER = {
    "weapons": [{"name": "Revolver", "state": "drawn"}],
    "powers": [DYNAMITE | {"roll": None}],
}
DARKNESS = """const [x, y, wanted] = arguments;
const canvas = document.querySelector("#scene-fog > :last-child");
const at = canvas && [(x / 40) * canvas.width, (y / 20) * canvas.height];
const alpha = canvas?.getContext("2d").getImageData(...at, 1, 1).data[3];
return canvas && wanted === (alpha > 250 ? "black" : alpha > 5 ? "dim" : "bright");"""


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # by Selenium, for WebKit
@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_player_opens_a_door_and_throws_dynamite_and_the_gm_takes_it_back(api, browser):
    party = Party(api)
    build_house(party.gm.do)
    party.gm.do("show_scene", scene="house")
    party.gm.do("edit", who="ace", sheet=GUNSLINGER)
    for who, to in {"ace": [19, 10], "bo": [2, 2], "rat": BEYOND}.items():
        party.gm.do("place", who=who, to=to)

    with browser() as page:
        page.sit(party.ann, 360, 740)
        page.until(DARKNESS, *BEYOND, "black")
        page.press(".tabs button", "Journal")
        page.press("#dialog button", "Party notes")
        page.see("#dialog textarea").send_keys("A **rat**")
        page.press("#dialog button", "Done")
        page.see("#dialog article strong", "rat")
        page.press("#dialog [aria-label=Close]")
        assert "A **rat**" in texts(party.gm)

        page.press_floor(*DOOR)
        page.until(DARKNESS, *BEYOND, "bright")
        party.to_turn_of("ace")
        page.see(f'body[data-version="{party.gm.view()["version"]}"]')
        page.see("#prompt .go", "%")
        page.press(".ways > .choice", "Dynamite")
        page.see(".aim-line", "Catches Rat")
        page.press("#prompt .go", "Dynamite")
        page.see("#latest", "Dynamite")
        assert "Ace uses Dynamite on Rat" in story(party.ann)
        assert page.run("return [errors, document.documentElement.scrollWidth]") == [[], 360]

        page.sit(party.gm, 1280, 720)
        wounds = '#roster [data-who="rat"] .boxes b.x'
        page.see(wounds)
        page.press("header button", "Undo")
        page.until("return !document.querySelector(arguments[0])", wounds)
        page.press_floor(*DOOR)
        page.until(DARKNESS, *BEYOND, "dim")
        assert page.run("return [errors, document.documentElement.scrollWidth]") == [[], 1280]
