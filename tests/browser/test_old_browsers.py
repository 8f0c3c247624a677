"""Chromium stands in for older browsers, by getting styles in which a feature is misspelt."""

from playwright.sync_api import expect

from tests.support.pages import sit, site  # noqa: F401
from tests.support.party import Party

FIRST_BOX = "(box) => getComputedStyle(box, '::after').content"


def without(feature, unknown, page):
    def misspell(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(feature, unknown))

    page.route("**/base.css", misspell)
    return page


def test_a_browser_that_is_too_old_is_told_so_with_no_script(api, phone):
    party = Party(api)
    for feature, unknown in ((":has(", ":unknown("), ("&", "?")):
        page = without(feature, unknown, phone(java_script_enabled=False))
        page.goto(f"/seat/{party.ann.token}")
        notice = page.get_by_text("This browser is too old")
        expect(notice).to_be_in_viewport()
        page.get_by_role("button").press("Enter")
        expect(page.locator("body.table")).to_be_attached()
        expect(notice).to_be_in_viewport()


def test_safari_16_5_keeps_the_wound_boxes_letters_and_is_not_warned(api, laptop):
    party = Party(api)
    for page, letter in ((laptop(), '"S" / ""'), (without('/ ""', "unknown", laptop()), '"S"')):
        sit(page, party.gm)
        assert page.locator("#roster .boxes b").first.evaluate(FIRST_BOX) == letter
        expect(page.locator("#old-browser")).to_have_css("display", "none")
