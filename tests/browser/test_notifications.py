"""Notify me: from the menu to a notice. Only the browser's own push service is stood in for."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, PHONE, WHOLE_BROWSERS, Visitors, launch_beside
from tests.support.client import Api
from tests.support.pages import button, catch_up, expect_live, sit
from tests.support.party import Party
from tests.support.push_service import Device, push_service
from tests.support.servers import Server, free_port, wait_until

MANAGE = (sys.executable, str(Path(__file__).parents[1] / "support" / "push_manage.py"))
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
# The real `subscribe` would call the browser's maker.
SUBSCRIBING = """({ endpoint, ...keys }) => {
    const saved = () => localStorage.serverKey && {
        endpoint,
        options: { applicationServerKey: Uint8Array.from(JSON.parse(localStorage.serverKey)) },
        toJSON: () => ({ keys }),
        unsubscribe: async () => delete localStorage.serverKey,
    };
    PushManager.prototype.getSubscription = async () => saved() ?? null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.serverKey = JSON.stringify([...applicationServerKey]);
        return saved();
    };
}"""
SHOWN = """async () => {
    const [worker] = await navigator.serviceWorker.getRegistrations();
    return (await worker.getNotifications()).map((one) => [one.title, one.body, one.data]);
}"""
# Chromium forgets a notice that is asked after while it is still being put up.
NOTE_PUSHES = """() => {
    self.isDone = false;
    PushEvent.prototype.waitUntil = function (work) {
        ExtendableEvent.prototype.waitUntil.call(this, work.then(() => { self.isDone = true; }));
    };
}"""
# Only a real tap may open a window, so this notes what the worker asks for.
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    const tap = new NotificationEvent("notificationclick", { notification });
    return new Promise((opened) => {
        [clients.openWindow, tap.waitUntil] = [opened, () => {}];
        dispatchEvent(tap);
    });
}"""


@pytest.fixture
def service(start, tmp_path):
    return start(push_service(tmp_path))


@pytest.fixture
def site(start, service, tmp_path):
    env = {"MOCK_PUSH_HOST": service.host, "SSL_CERT_FILE": str(service.authority)}
    env["MOCK_PUSH_GATE"], port = str(tmp_path / "gate"), free_port()
    return start(Server(executable=MANAGE, env=env, port=port, public_url=f"http://{HOST}:{port}"))


@pytest.fixture
def whole_browser(chromium, site):
    """Visitors who can be notified. The headless shell, which is far quicker, blocks that."""
    if not (executable := next(filter(None, map(shutil.which, WHOLE_BROWSERS)), None)):
        pytest.skip("Notifications need the whole of Chromium: sudo apt install chromium")
    browser = launch_beside(chromium, executable)
    visitors = Visitors(browser, site.url)
    yield visitors
    browser.close()
    assert visitors.errors == []


def feed(page, origin, data):
    """Hands the worker what its push service would, and waits until it has dealt with it."""
    (worker,) = (one for one in page.context.service_workers if one.url.startswith(origin))
    worker.evaluate(NOTE_PUSHES)
    session, found = page.context.new_cdp_session(page), []

    def note(event):
        ours = (one for one in event["registrations"] if one["scopeURL"].startswith(origin))
        found.extend(one["registrationId"] for one in ours)

    session.on("ServiceWorker.workerRegistrationUpdated", note)
    session.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and found, "the service worker")
    message = {"origin": origin, "registrationId": found[0], "data": data}
    session.send("ServiceWorker.deliverPushMessage", message)
    wait_until(lambda: worker.evaluate("isDone"), "the push to be handled")
    return worker


def press_notify(page):
    expect_live(page)
    button(page, "Menu").tap()
    page.locator("#notify").tap()
    return page.locator("#notify-note")


def test_a_closed_phone_is_called_back_or_is_told_why_it_cannot_be(
    site, service, whole_browser, visitors, start
):
    party, device = Party(start(Api(site.url)), "toys"), Device(service)
    ann = whole_browser.open(**PHONE, permissions=["notifications"])
    ann.context.add_init_script(f"({SUBSCRIBING})({json.dumps(device.form)})")
    sit(ann, party.ann)
    table = ann.url
    expect(press_notify(ann)).to_contain_text("even with the page closed")
    expect(ann.locator("#notify")).to_have_attribute("aria-pressed", "true")

    def ask(trait):
        return party.gm.do("ask_roll", combatants=["ace"], trait=trait, difficulty="Good")

    expect(ann.locator("#missed")).to_be_attached()
    catch_up(ann, ask("Strength")["version"])  # she is looking, though she has not caught up
    ann.goto("/")
    ask("Agility")
    Path(site.env["MOCK_PUSH_GATE"]).touch()
    wait_until(lambda: service.posts, "a push")
    assert device.titles == ["Ace, roll Agility against Good"]
    worker = feed(ann, site.url, push := device.received[0].decode())
    ((title, body, url),) = ann.evaluate(SHOWN)
    assert (title, body) == ("Ace, roll Agility against Good", "Coffin Creek is waiting for you.")
    assert site.url + url == table
    assert worker.evaluate(TAP) == url
    wait_until(lambda: not ann.evaluate(SHOWN), "the tapped notice to go")
    feed(ann, site.url, push)
    assert ann.evaluate(SHOWN)

    ann.goto(url)
    expect_live(ann)
    wait_until(lambda: not ann.evaluate(SHOWN), "the notice to be taken down")
    feed(ann, site.url, push)  # with the table in use
    wait_until(lambda: not ann.evaluate(SHOWN), "that one to be taken down")
    button(ann, "Menu").tap()
    expect(ann.locator("#notify-note")).to_contain_text("even with the page closed")
    with ann.expect_response(lambda reply: "off=1" in (reply.request.post_data or "")) as off:
        ann.locator("#notify").tap()
    assert off.value.status == 204
    expect(ann.locator("#notify")).to_have_attribute("aria-pressed", "false")
    assert ann.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0

    for url, options, script, reason in (
        (site.public_url, {}, "", "plain http"),
        (site.url, {"user_agent": IPHONE}, "delete window.PushManager", "Add to Home Screen"),
        (site.url, {}, "delete window.PushManager", "too old"),
        (site.url, {"permissions": ["geolocation"]}, "", "blocked for this site"),
    ):
        bob = visitors.open(**PHONE, **options)
        bob.add_init_script(script or "0")
        bob.goto(f"{url}/seat/{party.bob.token}")
        button(bob, "Sit down as Bob").tap()
        expect(press_notify(bob)).to_contain_text(reason)
        expect(bob.locator("#notify-note")).to_be_in_viewport()
        expect(bob.locator("#notify")).to_have_attribute("aria-pressed", "false")
        bob.context.close()
