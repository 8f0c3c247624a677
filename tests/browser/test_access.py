"""Everyone can play: by screen reader, by keyboard alone, and at 200%.

Every browser test also fails on an error in the console.
"""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from combat.rules.games import GAMES
from combat.screens.games import SCREENS
from tests.support.browser import LAPTOP, PHONE, ZOOMED
from tests.support.pages import button, catch_up, sit, site, starting  # noqa: F401
from tests.support.party import Party, rules  # noqa: F401
from tests.support.powers import DYNAMITE
from tests.support.wiretap import BLOWS, dialogs

LONG_NAME = "Bartholomew Featherstonehaugh-Cholmondeley Достоевский"
FAULTS = """async () => {
    const within = document.querySelector("dialog[open]") ?? document.documentElement;
    for (const fold of within.querySelectorAll("details")) fold.open = true;
    for (const step of within.querySelectorAll("[data-step]")) step.hidden = false;
    const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false });
    const wide = [within, ...within.querySelectorAll("main, .centre, #roster, #log")].filter(
        (box) => box.scrollWidth > box.clientWidth + 1);
    return [
        ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`)),
        ...wide.map((box) => `scrolls sideways: ${box.id || box.localName}`),
    ];
}"""
OPEN = """async (name) => {
    const script = document.querySelector("script[src$='/table.js']");
    await (await import(new URL("dialog.js", script.src))).openDialog(name);
    const loading = [...document.querySelectorAll("dialog link")].filter((link) => !link.sheet);
    await Promise.all(loading.map((link) => new Promise((done) => { link.onload = done; })));
    return document.querySelector("dialog").open;
}"""
LISTEN = """() => {
    window.heard = [];
    for (const region of document.querySelectorAll("#announcer, [data-announcer]")) {
        const isHeard = () => region.closest("dialog") === document.querySelector("dialog[open]");
        new MutationObserver(() => isHeard() && heard.push(region.textContent))
            .observe(region, { childList: true });
    }
}"""


class Audit:
    """Gathers what axe finds, and what scrolls sideways, by the state that it was found in."""

    def __init__(self):
        self.faults = {}

    def page(self, page, state):
        if found := page.evaluate(FAULTS):
            self.faults[state] = found

    def dialog(self, page, name):
        assert page.evaluate(OPEN, name), name
        self.page(page, f"dialog {name}")
        page.keyboard.press("Escape")


@pytest.fixture
def audit():
    audit = Audit()
    yield audit
    assert audit.faults == {}


@pytest.fixture
def screen(visitors):
    """A page with axe in it, and no motion, or axe would judge the colours of a fade."""

    def screen(size):
        page = visitors.open(reduced_motion="reduce", **size)
        page.add_init_script(AXE_SCRIPT)
        return page

    return screen


def eventful(party):
    """A table with something in every list, and Ace to act."""
    gm = party.gm
    gm.do("edit", who="bo", sheet={"name": LONG_NAME})
    gm.do("open_session")
    gm.do("pin", text="Wanted")
    gm.do("write", id="clue", title="A clue", text="Words that are then erased")
    gm.do("write", id="clue", title="A clue", text="# Ask\n[[Ace]] or [[Nobody]]", folder="Town")
    gm.do("save_beast", who="rat")
    gm.do("lay_mat")
    party.prepare().do("add", sheet={"name": "Wolf", "side": "foes"})
    party.to_turns()
    gm.do("undo")
    gm.do("add", sheet={"name": "Cat", "side": "foes"}, hidden=True)
    party.to_turn_of("bo")
    gm.send(BLOWS[party.rules] | {"who": "bo", "target": "rat"})
    gm.do("wound", who="ace", level="scratch")
    gm.do("wound", who="bo", level="dead")
    gm.do("undo")
    gm.do("add_condition", who="ace", name="Blinded", modifier=-1)
    party.bob.do("say", text="Howdy")
    party.to_turn_of("ace")
    gm.do("ask_roll", combatants=["ace"], trait="Strength", difficulty="Fair")
    gm.do("add_track", name="The alarm", secret=True)
    gm.do("add_track", name="The fuse", countdown=True)
    gm.do("start_chase", quarry="rat", pursuer="ace", trait="Strength")


def dialogs_to_audit(game, size):
    """The game's own. Each shared one goes to a single game, unless at full size."""
    share, place = size(len(GAMES), 1), list(GAMES).index(game)
    shared = sorted(set.intersection(*(set(dialogs(key)) for key in GAMES)))
    others = {name for at, name in enumerate(shared) if (at - place) % share}
    return [name for name in dialogs(game) if name not in others or name in SCREENS[game].dialogs]


@pytest.mark.soak
def test_every_page_and_dialog_passes_axe_and_fits_at_200_percent(api, rules, screen, audit, size):  # noqa: F811
    party = Party(api, rules)
    gm, ann = sit(screen(LAPTOP), party.gm), sit(screen(PHONE), party.ann)
    audit.page(gm, "between fights")
    eventful(party)
    if rules == "deadlands":
        party.gm.do("draw_character")
    if rules == "fudge":
        party.gm.do("edit", who="ace", sheet={"fudge_points": 3})
        party.ann.do("spend_point", who="ace")
        party.gm.do("wound", who="ace", level="hurt")
    for page in (gm, ann):
        catch_up(page, party.gm.view()["version"])
    audit.page(gm, "the GM in a fight")
    audit.page(ann, "a player's turn")
    gm.set_viewport_size(ZOOMED["viewport"])
    for tab in ("table", "cast", "story"):
        gm.locator(f".tabs [data-show={tab}]").click()
        audit.page(gm, f"the {tab} tab at 200%")
    file = party.gm.export()
    waiting = file["scenes"][0]["scene"]["id"]
    for name in dialogs_to_audit(rules, size):
        if name not in {"bring", "scene-picture"}:
            audit.dialog(gm, f"{name}?who=ace&scene={waiting}&page=clue")
    in_numbers = {"effects": [{"damage": "4"}]} if rules == "fudge" else {}
    party.gm.do("save_power", power=DYNAMITE | in_numbers)
    audit.dialog(gm, "power-editor?who=ace&like=Dynamite")
    gm.goto(f"{gm.url}scene/{waiting}/")
    audit.page(gm, "building a scene")
    audit.dialog(gm, "bring")
    audit_the_pages_around(party, audit, gm)


def audit_the_pages_around(party, audit, page):
    page.goto("about:blank")
    page.context.clear_cookies()
    watch = f"/watch/{party.add_seat('TV', 'spectator').token}/"
    for address in (
        *(("/", "/nowhere") if party.rules == "deadlands" else ()),  # these have no game's theme
        *(watch + rest for rest in ("?overlay", "history", "recap/1")),
        f"/rules/{party.rules}",
        f"/seat/{party.ann.token}",
        f"/join/{party.gm.invite}",
    ):
        page.goto(address)
        audit.page(page, address)
    button(page, "I am Ann").click()
    expect(page.locator("h2")).to_have_text(starting("Waiting for"))
    audit.page(page, "knocking")


def test_a_screen_reader_hears_the_turn_and_results_but_no_flood(api, screen, audit):
    party = Party(api)
    party.gm.do("add", sheet={"name": "Wolf", "side": "foes"}, count=3, grouped=False)
    party.gm.do("edit", who="ace", sheet={"skills": {"Initiative": "Beyond Legendary"}})
    ann = sit(screen(PHONE), party.ann)
    ann.evaluate(LISTEN)

    def heard():
        catch_up(ann, party.gm.view()["version"])
        return ann.evaluate("heard.splice(0)")

    party.deal_choices("ace")
    deal = heard()[-1]
    assert deal.startswith("Ace rolls Initiative")
    assert deal.endswith(". Keep one card")
    assert "Wolf" not in deal
    audit.page(ann, "a hand")
    party.to_turn_of("ace")
    assert heard()[-1].endswith("Your turn, Ace")
    api.join(party.gm.invite, "Cy")
    assert heard() == []
    party.ann.do("hold", who="ace")
    party.to_turn_of("rat")
    party.gm.do("strike", who="rat", target="ace")
    assert heard()[-1].endswith(" you")
    audit.page(ann, "asked to interrupt")
    button(ann, "Menu").tap()
    expect(ann.locator("#dialog-title")).to_be_focused()
    party.gm.do("wound", who="ace", level="hurt")
    assert heard() == ["Ace is wounded: Hurt"]


def tab_to(control):
    """Fails if the control cannot be reached, or is covered when it has the focus."""
    is_reached = """(control) => {
        if (control !== document.activeElement) return false;
        const { x, y, width, height } = control.getBoundingClientRect();
        if (control.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return true;
        throw new Error("It has the focus out of sight.");
    }"""
    handle = control.element_handle()
    for _ in range(60):
        if handle.evaluate(is_reached):
            return control.page.keyboard
        control.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never came to {control}.")


def test_a_whole_fight_is_played_by_keyboard_alone(api, laptop):
    table = api.open_campaign()
    table.do("set_options", options={"typed_dice": True})
    player = api.join(table.invite, "Ann")
    rifle = {"name": "Buffalo rifle", "state": "drawn"}
    player.do("add", sheet={"name": "Ace", "skills": {"Shootin'": "Legendary"}, "weapons": [rifle]})
    gm, ann = sit(laptop(), table), sit(laptop(**ZOOMED), player)

    def press(keyboard, key):
        version = table.view()["version"]
        keyboard.press(key)
        for page in (gm, ann):
            catch_up(page, version + 1)

    def attack(page, dice):
        tab_to(button(page, "Skip to what to do now")).press("Enter")
        expect(page.locator("#prompt h2")).to_be_focused()
        tab_to(page.locator("form:visible .change > summary")).press("Enter")
        tab_to(page.locator("form:visible").get_by_label("Real dice")).type(dice)
        press(page.keyboard, "Enter")

    gm.keyboard.press("f")
    tab_to(gm.locator("dialog").get_by_label("Name")).type("Rat")
    press(gm.keyboard, "Enter")
    expect(gm.locator("dialog")).to_be_hidden()
    tab_to(button(gm, "Skip to what to do now")).press("Enter")
    press(tab_to(button(gm, "Start the fight and deal")), "Enter")
    if table.view()["phase"] == "choose":
        press(ann.keyboard, "g")
    if table.view()["current"] == "ace":
        press(ann.keyboard, "e")
    attack(gm, "-2")
    expect(gm.locator("#log")).to_contain_text("Rat strikes at Ace")
    attack(ann, "3")
    expect(ann.locator("#prompt h2")).to_be_focused()
    press(gm.keyboard, "g")
    expect(ann.locator("#between")).to_contain_text("No fight just now")
