"""The one bright button of a turn, on a phone."""

from playwright.sync_api import expect

from tests.support.client import Api
from tests.support.pages import button, sit, site  # noqa: F401
from tests.support.party import Party


def facing(api, rules, distance, **sheet):
    party = Party(api, rules)
    party.gm.do("remove", who="bo")
    party.gm.do("edit", who="ace", sheet=sheet)
    party.gm.do("lay_mat", width=60, height=40)
    party.gm.do("place", who="ace", to=[5, 20])
    party.gm.do("place", who="rat", to=[5 + distance, 20])
    party.to_turn_of("ace")
    return party


def bright(page):
    return page.locator("#prompt .go:visible")


def test_a_brawler_is_told_to_close_in_and_then_to_strike(site, phone):  # noqa: F811
    with Api(site.url) as api:
        ann = sit(phone(), facing(api, "deadlands", 9, notes="Unarmed").ann)
        expect(bright(ann)).to_have_text(["Move towards Rat"])
        bright(ann).tap()
        expect(bright(ann)).to_contain_text(["Strike at Rat, and end turn"])


def test_a_hopeless_quick_draw_is_offered_but_not_advised(site, phone):  # noqa: F811
    with Api(site.url) as api:
        ann = sit(phone(), facing(api, "deadlands", 12, weapons=["Lever rifle"]).ann)
        expect(bright(ann)).to_have_text(["Just draw"])
        expect(ann.get_by_role("button", name="Quick Draw")).to_be_visible()
        bright(ann).tap()
        expect(bright(ann)).to_have_text(["End turn"])


def test_a_toy_is_told_to_close_in_and_then_to_attack(site, phone):  # noqa: F811
    with Api(site.url) as api:
        ann = sit(phone(), facing(api, "toys", 12, notes="Unarmed").ann)
        expect(bright(ann)).to_have_text(["Move towards Rat"])
        bright(ann).tap()
        expect(bright(ann)).to_contain_text(["Attack Rat ·"])
