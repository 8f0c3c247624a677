"""A GM, two players and a foe at a saved table, reached by the API or as a browser would."""

import contextlib
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import httpx
import pytest
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections

from combat.live.credentials import cookie_name
from combat.rules.games import GAMES
from tests.support.client import Api, Json, Seat

CSRF = "c" * 32


class LocalApi(Api):
    """The whole site in this process, less its sockets."""

    def __init__(self) -> None:
        self.url = "http://localhost"
        self.http = self.new_browser()

    def new_browser(self) -> httpx.Client:
        """A client with a cookie jar of its own."""
        return httpx.Client(
            base_url=self.url,
            transport=httpx.WSGITransport(WSGIHandler()),
            cookies={"phudge_csrf": CSRF},
            headers={"X-CSRFToken": CSRF},
            follow_redirects=True,
        )


@dataclass
class Tab:
    """The routes under a table's page, with one seat's cookie or at a spectator's address."""

    api: Api
    base: str
    cookie: str = ""

    @classmethod
    def of(cls, seat: Seat, campaign: str = "") -> "Tab":
        campaign = campaign or seat.campaign
        return cls(seat.api, f"/t/{campaign}/", f"{cookie_name(campaign)}={seat.token}")

    @classmethod
    def watching(cls, seat: Seat) -> "Tab":
        return cls(seat.api, f"/watch/{seat.token}/")

    def request(self, method: str, path: str = "", **options: Any) -> httpx.Response:
        headers = {"Cookie": f"phudge_csrf={CSRF}; {self.cookie}".strip(), "X-CSRFToken": CSRF}
        url = path if path.startswith("/") else self.base + path
        return self.api.http.request(
            method, url, headers=headers, follow_redirects=False, **options
        )

    def get(self, path: str = "") -> httpx.Response:
        return self.request("GET", path)

    def post(self, path: str, **options: Any) -> httpx.Response:
        return self.request("POST", path, **options)

    def read(self, path: str = "") -> str:
        response = self.get(path)
        assert response.status_code == 200, response.text
        return response.text

    def manage(self, action: str, **form: Any) -> None:
        response = self.post(f"manage/{action}", data=form)
        assert response.status_code == 204, response.text

    def link_to(self, seat: str) -> str:
        found = re.search(rf'id="link-{seat}" value="([^"]+)"', self.read("dialog/seats"))
        assert found, "That seat's link is not shown."
        return html.unescape(found[1])


def token_in(link: str) -> str:
    return link.rstrip("/").rpartition("/")[2]


def story(seat: Seat) -> list[str]:
    """The lines of a seat's log, oldest first."""
    return [line["text"] for entry in seat.log(limit=200)["entries"] for line in entry["lines"]]


def refusal(seat: Seat, do: str, /, **arguments: Any) -> str:
    """Send a command that must be refused and change nothing, and return the reason."""
    before = seat.view()
    response = seat.send({"do": do, **arguments})
    assert response.is_client_error, response.text
    assert seat.view() == before
    return response.json()["error"]


def without_version(view: Json) -> Json:
    return {name: value for name, value in view.items() if name != "version"}


@dataclass
class Backstage(Seat):
    """A GM whose commands are all for one scene."""

    scene: str = ""

    def send(self, command: Json) -> httpx.Response:
        return super().send({"scene": self.scene} | command)

    def cast(self) -> Json:
        """Those who wait there, as they are saved."""
        (stage,) = (one for one in self.export()["scenes"] if one["scene"]["id"] == self.scene)
        return {one["id"]: one for one in stage["combatants"]}


class Party:
    """Ann plays `ace`, Bob plays `bo`, and the GM has `rat`."""

    def __init__(self, api: Api, rules: str = "deadlands", name: str = "Coffin Creek") -> None:
        self.api, self.rules, self._scenes = api, rules, 0
        self.gm = api.open_campaign(name, rules)
        self.id = self.gm.campaign
        self.ann = api.join(self.gm.invite, "Ann")
        self.bob = api.join(self.gm.invite, "Bob")
        self.ann.do("add", sheet={"id": "ace", "name": "Ace"})
        self.bob.do("add", sheet={"id": "bo", "name": "Bo"})
        self.gm.do("add", sheet={"id": "rat", "name": "Rat", "side": "foes"})

    def add_seat(self, name: str, role: str) -> Seat:
        self.gm.do("add_seat", name=name, role=role)
        slug = self.gm.view()["seats"][-1]["id"]
        return Seat(self.api, self.id, token_in(Tab.of(self.gm).link_to(slug)), slug)

    def prepare(self, name: str = "Ambush") -> "Backstage":
        """The GM, inside a new scene that is not shown."""
        self._scenes += 1
        self.gm.do("add_scene", id=(scene := f"p{self._scenes}"), name=name)
        return Backstage(self.api, self.id, self.gm.token, self.gm.id, scene=scene)

    def to_turns(self) -> Json:
        """Start, deal and keep as need be, until it is somebody's turn."""
        steps = {"idle": "start", "deal": "deal", "choose": "keep_best_for_all"}
        while (view := self.gm.view())["phase"] != "turns":
            self.gm.do(steps[view["phase"]])
        return view

    def to_turn_of(self, who: str) -> Json:
        for _ in range(30):
            if (view := self.to_turns())["current"] == who:
                return view
            self.gm.do("end_turn", who=view["current"])
        raise AssertionError(f"The turn never came to {who}.")

    def deal_choices(self, *heroes: str) -> Json:
        """Deal until each of these has a real choice. Each try fails less than once in forty."""
        for who in heroes:
            self.gm.do("edit", who=who, sheet={"skills": {"Initiative": "Beyond Legendary"}})
        for _ in range(5):
            self.gm.do("start", deal=True)
            view = self.gm.view()
            hands = [view["combatants"][who].get("hand", ()) for who in heroes]
            if all(len(hand) > 1 for hand in hands):
                return view
            self.gm.do("undo")
        raise AssertionError("Five deals in a row were busts.")


@contextlib.contextmanager
def local_site() -> Iterator[LocalApi]:
    # As Django's own client does, or each request would close the test's transaction.
    hooks = (signals.request_started, signals.request_finished)
    for hook in hooks:
        hook.disconnect(close_old_connections)
    try:
        with LocalApi() as api:
            yield api
    finally:
        for hook in hooks:
            hook.connect(close_old_connections)


@pytest.fixture
def local(db):
    with local_site() as api:
        yield api


@pytest.fixture
def party(local):
    return Party(local)


@pytest.fixture(params=list(GAMES))
def rules(request):
    return request.param


@pytest.fixture
def either(local, rules):
    """A party in each game."""
    return Party(local, rules)
