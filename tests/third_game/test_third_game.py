"""A game that follows docs/adding-a-game.md is playable, with no change to shared code."""

import dataclasses
import html
import inspect
import json
import re
from pathlib import Path

import pytest
from django.template import engines
from django.test import Client

from combat.rules.engine.game import Game
from combat.rules.engine.hooks import TurnOrder
from combat.rules.games import GAMES
from combat.screens.game_screens import GameScreens
from combat.screens.games import SCREENS
from combat.screens.shared.dialogs import DIALOGS
from combat.web.dialogs import VIEWS
from tests.third_game.game import PILLOWS
from tests.third_game.screens import PILLOW_SCREENS

HERE = Path(__file__).parent
MANUAL = (HERE.parents[1] / "docs" / "adding-a-game.md").read_text("utf-8")

pytestmark = pytest.mark.django_db(transaction=True)


class Visitor:
    """Reads the pages, and sends only commands that their buttons and forms carry."""

    def __init__(self, door, form):
        self.client = Client()
        self.table = self.client.post(door, form).url.partition("#")[0]

    def page(self, path=""):
        response = self.client.get(self.table + path)
        assert response.status_code == 200, path
        return response.text

    def words(self, path=""):
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", self.page(path))).split())

    def send(self, command):
        answer = self.client.post(self.table + "command", command, "application/json").text
        assert 'data-ok="true"' in answer, answer

    def press(self, label):
        button = rf"<button[^>]*data-command='([^']*)'[^>]*>{re.escape(label)}"
        self.send(json.loads(re.search(button, self.page())[1]))

    def submit(self, dialog, **fields):
        form = re.search(r"<form[^>]*data-command='([^']*)'", self.page(f"dialog/{dialog}"))
        self.send(json.loads(form[1]) | fields)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """Stands in for the line in games.py, and for putting the templates beside the others."""
    monkeypatch.setitem(GAMES, PILLOWS.key, PILLOWS)
    monkeypatch.setitem(SCREENS, PILLOWS.key, PILLOW_SCREENS)
    loader = engines["jinja2"].env.loader
    monkeypatch.setattr(loader, "searchpath", [*loader.searchpath, str(HERE / "templates")])


@pytest.fixture
def gm():
    return Visitor("/", {"name": "Sleepover", "rules": "pillows"})


@pytest.fixture
def ann(gm):
    invite = re.search(r"/join/[\w-]+", gm.page("dialog/invite"))[0]
    assert 'value="ready:Big Sister"' in Client().get(invite).text
    return Visitor(invite, {"name": "Ann", "character": "ready:Big Sister"})


def test_the_front_page_offers_it():
    front = Client().get("/").text
    assert 'value="pillows"' in front
    assert "Feathers everywhere." in front


def test_a_fight_is_played_to_the_end_and_undone(gm, ann):
    gm.submit("foes", ready_made="Sleepwalker")
    gm.press("Grab a pillow")
    assert "Big Sister, then Sleepwalker" in ann.words()
    # Superb Swing cannot miss Terrible Balance.
    ann.press("Swing at Sleepwalker")
    assert "Sleepwalker now looks: Ruffled" in ann.words()
    assert "Swing at" not in ann.words()
    gm.press("End turn")
    assert "Round 2" in ann.words()
    ann.press("Swing at Sleepwalker")
    assert "Sleepwalker is down" in ann.words()
    gm.press("↶ Undo")
    assert "Undone: Big Sister swings a pillow at Sleepwalker" in ann.words()
    assert "Wounds · Ruffled" in gm.words("dialog/character?who=sleepwalker")


def test_a_hidden_foe_is_kept_secret(gm, ann):
    gm.submit("foes", ready_made="Sleepwalker", hidden=True)
    gm.press("Grab a pillow")
    assert "Big Sister, then Sleepwalker" in gm.words()
    assert "sleepwalker" not in ann.page().lower()


def test_its_webhook_says_whose_turn_it_is(gm, ann, monkeypatch):
    said = []
    monkeypatch.setattr("combat.live.webhook._queue", lambda url, words: said.append(words))
    gm.send({"do": "set_webhook", "url": "https://discord.com/api/webhooks/1/never-called"})
    gm.press("Grab a pillow")
    assert said[-1] == "Sleepover, round 1: Big Sister's turn"


def test_its_campaign_file_is_imported(gm, ann):
    gm.press("Grab a pillow")
    file = gm.page("export")
    assert Client().post("/api/v1/campaigns/import", file, "application/json").status_code == 200


def test_a_sheet_is_typed_in_and_rolled_from(gm, ann):
    ann.submit("edit", sheet={"name": "Twin", "skills": {"Giggle": "Superb"}})
    assert "Giggle Superb" in gm.words("dialog/character?who=twin")
    gm.submit("ask", combatants=["twin"], trait="Giggle", difficulty="Terrible")
    ann.press("Roll Giggle · 100%")
    assert re.search(r"Twin rolls Giggle: [^:]*success", gm.words())


def test_the_shared_dialogs_open(gm, ann):
    names = sorted(
        {*DIALOGS, *VIEWS} - {"bring", "scene-picture"}
    )  # those need a builder, or an upload
    gm.send({"do": "lay_mat"})
    gm.send({"do": "copy_scene", "scene": "s1"})
    assert {"roll", "character"} <= set(names)
    gm.send({"do": "write", "id": "clue", "title": "A clue", "text": "Words that get erased"})
    gm.send({"do": "write", "id": "clue", "title": "A clue", "text": "[[Big Sister]]"})
    about = "who=big-sister&scene=s2&page=clue"
    for name in names:
        assert 'id="dialog-title"' in gm.page(f"dialog/{name}?{about}"), name


def test_it_has_its_own_theme_and_rules_page(gm, ann):
    (theme,) = re.findall(r'href="/static/\w+/(\w+/theme\.css)"', ann.page())
    assert (HERE / "static" / theme).is_file()
    gm.submit("foes", ready_made="Sleepwalker")
    gm.press("Grab a pillow")
    ann.press("Swing at Sleepwalker")
    anchors = set(re.findall(r'href="/rules/pillows#([\w-]+)"', ann.page()))
    assert anchors == {"swinging", "wounds"}
    assert anchors <= set(re.findall(r'id="([\w-]+)"', Client().get("/rules/pillows").text))


def test_the_manual_names_all_that_a_game_must_supply():
    methods = inspect.getmembers(TurnOrder, inspect.isfunction)
    hooks = {name for name, method in methods if "NotImplementedError" in inspect.getsource(method)}
    parts = {field.name for kind in (Game, GameScreens) for field in dataclasses.fields(kind)}
    assert {"turn_order", "settle", "ruleset"} <= hooks | parts
    assert hooks | parts <= set(re.findall(r"`(\w+)[`(]", MANUAL))
