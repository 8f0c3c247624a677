"""Who may use each route and run each errand. Adding one without a row here fails a test."""

import json
import re
from dataclasses import replace
from io import BytesIO

import pytest
from django.urls import URLResolver, get_resolver
from PIL import Image

from combat.rules.plain_fudge.game import STARTING_SETS
from combat.table.commands.admin_commands import ADMIN_COMMANDS
from combat.table.commands.parsing import ADDED_COMMANDS
from combat.web.manage_seats import _ACTIONS
from tests.support.party import Party, Tab

GM = {"gm"}
OWNER = GM | {"owner"}
PLAYING = OWNER | {"other player"}
SEATED = PLAYING | {"spectator"}
STRANGERS = {"removed seat", "another gm", "outsider"}

NOTES = {"do": "edit", "who": "ace", "sheet": {"notes": "Tall"}}
ROLL = {"do": "check", "who": "ace", "trait": "Strength", "difficulty": "Fair"}
SHEETS = {"sheets": json.dumps([{"name": "Wolf"}])}
_png = BytesIO()
Image.new("RGB", (8, 8)).save(_png, "PNG")
PICTURE = {"files": {"picture": _png.getvalue()}}
RULESET = {"content": STARTING_SETS[0].raw}
MAP = {"json": {"resolution": {"map_size": {"x": 4, "y": 4}}}}

# Route: who may, and a request that they would be granted. `{names}` are filled in from the table.
AT_THE_TABLE = {
    "": (SEATED, "GET", "", {}),
    "poll": (SEATED, "GET", "poll", {}),
    "missed": (SEATED, "GET", "missed?since=0", {}),
    "new-scene-picture": (GM, "POST", "new-scene-picture", {"data": {"kind": "plain"}}),
    "manifest.webmanifest": (SEATED, "GET", "manifest.webmanifest", {}),
    "push": (PLAYING, "GET", "push", {}),
    "earlier": (SEATED, "GET", "earlier", {}),
    "latest-action": (SEATED, "GET", "latest-action?who=ace", {}),
    "journal/shelves": (SEATED, "GET", "journal/shelves?q=wanted", {}),
    "journal/handout": (SEATED, "GET", "journal/handout", {}),
    "journal/links": (SEATED, "GET", "journal/links", {}),
    "journal/words": (SEATED, "GET", "journal/words?page=diary", {}),
    "journal/page.md": (SEATED, "GET", "journal/page.md?page=diary", {}),
    "journal.zip": (SEATED, "GET", "journal.zip", {}),
    "journal/save": ({"owner"}, "POST", "journal/save", {"data": {"page": "diary", "key": "a"}}),
    "journal/add-picture": ({"owner"}, "POST", "journal/add-picture?page=diary", PICTURE),
    "journal/picture/<slug:page>/<slug:slug>": (
        *(SEATED, "GET", "journal/picture/{pinned}/{picture}"),
        {},
    ),
    "speaker": (OWNER, "GET", "speaker?who=ace", {}),
    "last-time": (SEATED, "GET", "last-time", {}),
    "rules": (SEATED, "GET", "rules", {}),
    "ruleset/export": (GM, "GET", "ruleset/export", {}),
    "ruleset/preview": (GM, "POST", "ruleset/preview?set=modern", {}),
    "ruleset/import": (GM, "POST", "ruleset/import?set=modern", {}),
    "history": (SEATED, "GET", "history", {}),
    r"^recap/(?P<address>[a-z0-9-]+)(?P<ending>\.md)?$": (SEATED, "GET", "recap/1.md", {}),
    "picture/<slug:slug>": (SEATED, "GET", "picture/{picture}", {}),
    "thumbnail/<slug:slug>": (GM, "GET", "thumbnail/{picture}", {}),
    "roster/template.csv": (SEATED, "GET", "roster/template.csv", {}),
    "dialog/<slug:name>": (OWNER, "GET", "dialog/edit?who=ace", {}),
    "part/<slug:name>": (SEATED, "GET", "part/turn?who=ace", {}),  # empty, but for its owner
    "command": (OWNER, "POST", "command", {"json": NOTES}),
    "preview": (OWNER, "POST", "preview", {"json": ROLL}),
    "power/draft": (OWNER, "POST", "power/draft?who=ace", {"json": {"values": {}}}),
    "power/take": (OWNER, "POST", "power/take?who=ace", {"json": {"name": "Dynamite"}}),
    "character/export": (OWNER, "GET", "character/export?who=ace", {}),
    "character/import": (PLAYING, "POST", "character/import", {"files": "character"}),
    "change-seat": (set(), "POST", "change-seat", {}),  # but at a trial table
    "dialog/friend": (GM, "GET", "dialog/friend", {}),
    "dialog/autopilot": (GM, "GET", "dialog/autopilot", {}),
    "dialog/forecast": (GM, "GET", "dialog/forecast", {}),
    "forecast": (GM, "GET", "forecast", {}),
    "export": (GM, "GET", "export", {}),
    "mat/picture": (GM, "POST", "mat/picture", PICTURE),
    "scenes/import": (GM, "POST", "scenes/import", MAP),
    "scene-view": (GM, "GET", "scene-view?players", {}),
    "next-picture": (GM, "POST", "next-picture", PICTURE),
    "portrait-picture": (OWNER, "POST", "portrait-picture", PICTURE | {"data": {"who": "ace"}}),
    "portrait/<slug:slug>": (SEATED, "GET", "portrait/{portrait}", {}),
    "action-preview": (SEATED, "POST", "action-preview", {"json": ROLL}),  # or says why not
    "pin-picture": (GM, "POST", "pin-picture", PICTURE),
    "delete-picture": (GM, "POST", "delete-picture", {"data": {"picture": "gone"}}),
    "roster/cast.csv": (GM, "GET", "roster/cast.csv", {}),
    "roster/preview": (PLAYING, "POST", "roster/preview", {"data": {"pasted": "name\nWolf"}}),
    "roster/add": (PLAYING, "POST", "roster/add", {"data": SHEETS}),
    "roster/bestiary": (GM, "POST", "roster/bestiary", {"data": SHEETS}),
    "manage/<slug:action>": (GM, "POST", "manage/renew-invite", {}),
    "delete": (GM, "POST", "delete", {"data": {"name": "Coffin Creek"}}),
}
IN_THE_API = {
    "campaigns/<campaign>": (SEATED, "GET", "", {}),
    "campaigns/<campaign>/journal": (SEATED, "GET", "/journal", {}),
    "campaigns/<campaign>/log": (SEATED, "GET", "/log", {}),
    "campaigns/<campaign>/commands": (OWNER, "POST", "/commands", {"json": NOTES}),
    "campaigns/<campaign>/odds": (OWNER, "POST", "/odds", {"json": ROLL}),
    "campaigns/<campaign>/forecast": (GM, "GET", "/forecast", {}),
    "campaigns/<campaign>/scenes/import": (GM, "POST", "/scenes/import", MAP),
    "campaigns/<campaign>/export": (GM, "GET", "/export", {}),
    "campaigns/<campaign>/ruleset/export": (GM, "GET", "/ruleset/export", {}),
    "campaigns/<campaign>/ruleset/import": (GM, "POST", "/ruleset/import", RULESET),
    "campaigns/<campaign>/characters/<who>/export": (OWNER, "GET", "/characters/ace/export", {}),
    "campaigns/<campaign>/characters/import": (
        *(PLAYING, "POST", "/characters/import"),
        {"content": "character"},
    ),
}
# These ask for no seat. Those that take an invite or a seat's link are in test_seats.py.
WITHOUT_A_SEAT = {
    "import/progress/<slug:ticket>",
    "^t/(?P<campaign>[a-z0-9]{10})(?P<scene>[a-z0-9]{6})/$",  # only redirects
    "face/<slug:face_set>/<slug:code>.svg",
    "join/<slug:invite>/portrait/<slug:slug>",
    *("healthz", "", "import", "try", "rules/<slug:game>", "seat/<slug:token>"),
    *(f"join/<slug:invite>{rest}" for rest in ("", "/knock", "/wait")),
    *(f"api/v1/{rest}" for rest in ("", "openapi.json", "campaigns", "campaigns/import", "join")),
    "api/v1/tiles/<slug:tile>",  # its token names the table: see test_stored_pictures.py
}
ERRAND_ARGUMENTS = {
    "new_beast": {"sheet": {"name": "Wolf"}},
    "save_beast": {"who": "ace"},
    "forget_beast": {"name": "Rat"},
    "save_power": {"power": {"name": "Zap"}},
    "forget_power": {"name": "Howl"},
    "launch": {"scene": "p1"},
    "play_turn": {"who": "ace"},
    "autopilot": {"who": "ace"},
    "pin": {"text": "Wanted"},
    "write_recap": {"recap": "0", "text": "It rained."},
    "set_webhook": {"url": ""},
    "add_seat": {"name": "Cy", "role": "gm"},
}
MANAGING = ("let-in", "turn-away", "rename", "reissue", "remove", "renew-invite")


@pytest.fixture
def party(local, request):
    """In Deadlands, unless it is for a route that only Fudge has."""
    return Party(local, "fudge" if "ruleset/" in request.node.name else "deadlands")


@pytest.fixture
def cast(party):
    """The GM comes last, since what the GM does takes effect."""
    removed = party.api.join(party.gm.invite, "Gone")
    Tab.of(party.gm).manage("remove", seat=removed.id)
    return {
        "outsider": replace(party.gm, token="none"),
        "another gm": replace(party.api.open_campaign(), campaign=party.id),
        "removed seat": removed,
        "spectator": party.add_seat("TV", "spectator"),
        "other player": party.bob,
        "owner": party.ann,
        "gm": party.gm,
    }


def tab_of(name, seat):
    return Tab.watching(seat) if name == "spectator" else Tab.of(seat)


def granted(party, cast, ask):
    """Who is granted a request. Each refusal has to be for want of the right, and harmless."""
    allowed = set()
    for name, seat in cast.items():
        version = party.gm.view()["version"]
        response = ask(name, seat)
        is_refused_within = re.match(r'\s*<small class="warning|.*data-ok="false"', response.text)
        is_let_in = response.status_code < 400 or "No forecast has been" in response.text
        if is_let_in and not is_refused_within:
            allowed.add(name)
            continue
        assert response.status_code in ({401} if name in STRANGERS else {200, 403}), name
        assert party.gm.view()["version"] == version
    return allowed


def routes(patterns, prefix=""):
    for one in patterns:
        path = prefix + str(one.pattern)
        yield from routes(one.url_patterns, path) if isinstance(one, URLResolver) else [path]


def test_every_route_and_errand_has_a_row():
    builder = r"^t/(?P<campaign>[a-z0-9]{10})/scene/(?P<scene>[-\w]+)/"  # see test_scene_builder.py
    tables = ("^t/(?P<campaign>[a-z0-9]{1,16})/", "watch/<slug:watch>/", builder)
    assert set(routes(get_resolver().url_patterns)) == {
        *WITHOUT_A_SEAT,
        *(table + route for table in tables for route in AT_THE_TABLE),
        *(f"api/v1/{route}" for route in IN_THE_API),
    }
    assert set(ERRAND_ARGUMENTS) == {*ADMIN_COMMANDS, *ADDED_COMMANDS, "launch"}
    assert set(MANAGING) == set(_ACTIONS)


@pytest.mark.parametrize("route", [*AT_THE_TABLE, *IN_THE_API])
def test_each_route_is_open_to_its_own_people(party, cast, route):
    may, method, path, options = (AT_THE_TABLE | IN_THE_API)[route]
    party.gm.do("open_session")
    Tab.of(party.gm).post("pin-picture", **PICTURE)
    if "{portrait}" in path:
        Tab.of(party.gm).post("portrait-picture", data={"who": "ace"}, **PICTURE)
    pinned = ""
    if "journal" in path:
        party.ann.do("write", id="diary", title="Diary", text="", to="all")
        pinned = party.gm.request("GET", "/journal").json()["pages"][0]["id"]
    view = party.gm.view()
    portrait = view["combatants"]["ace"]["sheet"].get("portrait")
    path = path.format(picture=view["note"]["picture"], portrait=portrait, pinned=pinned)
    character = party.ann.request("GET", "/characters/ace/export").content
    bodies = {"files": {"file": character}, "content": character}
    options = {how: bodies[how] if body == "character" else body for how, body in options.items()}

    def ask(name, seat):
        return (seat if route in IN_THE_API else tab_of(name, seat)).request(
            method, path, **options
        )

    assert granted(party, cast, ask) == may


@pytest.mark.parametrize("do", ERRAND_ARGUMENTS)
def test_errands_are_the_gms(party, cast, do):
    prepared = party.prepare()
    prepared.do("add", sheet={"name": "Wolf"})
    party.gm.do("save_beast", who="rat")
    party.gm.do("save_power", power={"name": "Howl"})
    party.to_turn_of("ace")
    command = {"do": do} | ERRAND_ARGUMENTS[do]
    assert granted(party, cast, lambda _, seat: seat.send(command)) == GM


@pytest.mark.parametrize("action", MANAGING)
def test_managing_seats_is_the_gms(party, cast, action):
    Tab(party.api, "/").post(f"/join/{party.gm.invite}/knock", data={"seat": party.bob.id})
    knock = Tab.of(party.gm).read().partition('id="knock-')[2].partition('"')[0]
    form = {"seat": party.ann.id, "knock": knock, "name": "Renamed"}

    def ask(name, seat):
        return tab_of(name, seat).post(f"manage/{action}", data=form)

    assert granted(party, cast, ask) == GM


GM_DIALOGS = (
    *("ask", "autopilot", "files", "foes", "forecast", "give-power", "invite", "scene-settings"),
    *("pictures", "pin", "recap-words", "save_beast", "settings", "start", "time"),
    *("tracks", "chase"),
)
GAMES_GM_DIALOGS = {
    "deadlands": ("award", "damage", "duel", "overrule"),
    "toys": ("wound",),
    "fudge": (
        "rules",
        "rulesets",
        "award",
    ),
}


def test_the_gms_dialogs_are_the_gms_in_either_game(local, rules):
    party = Party(local, rules)
    tabs = (Tab.of(party.gm), Tab.of(party.ann), Tab.watching(party.add_seat("TV", "spectator")))
    statuses = {
        name: [tab.get(f"dialog/{name}?who=ace").status_code for tab in tabs]
        for name in (*GM_DIALOGS, *GAMES_GM_DIALOGS[rules])
    }
    assert statuses == {name: [200, 403, 403] for name in statuses}
