"""What the first release saved opens whole in this one.

Its folder is never made again. Only the words in its `seen.json` may be edited, when a
line of the log is reworded on purpose.
"""

import json
import re
from pathlib import Path

import pytest

from combat.exchange.json_file import CAMPAIGN, VERSIONS
from tests.saved.databases import Database
from tests.saved.release import Saved, assert_holds, assert_shows
from tests.support.client import Api
from tests.support.journal import pages
from tests.support.party import Tab
from tests.support.servers import Server, manage

RELEASE = Path(__file__).with_name("first-release")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A server that is started on that release's data folder, and so migrates it."""
    database = Database(RELEASE, tmp_path_factory.mktemp("data"), url="")
    with Server(database.data) as server, Api(server.url) as api:
        yield api


@pytest.fixture(params=["deadlands", "toys"])
def saved(request, upgraded):
    return Saved(RELEASE, request.param, upgraded)


def in_todays_words(log):
    """The log's wording is not promised, but its entries are."""
    reworded = {
        "lays out the mat": "lays out a floor",
        "changes the mat": "changes the scene",
        "on the mat": "on the floor",
    }
    text = json.dumps(log)
    for then, now in reworded.items():
        text = text.replace(then, now)
    return json.loads(text)


def assert_whole(saved, seats, *, whispers):
    gm, seen = seats["gm"], saved.seen
    for name, seat in seats.items():
        assert_shows(seat, seen["seats"][name]["view"])
        log = seen["seats"][name]["log"]
        log = [entry for entry in log if whispers or entry["event"] != seen["players_whisper"]]
        assert_holds(seat.log(limit=200)["entries"], in_todays_words(log))
        page = (Tab.watching(seat) if name == "watcher" else Tab.of(seat)).read()
        assert (seen["hidden"] in page, seen["note"] in page) == (name == "gm", True)
    tab = Tab.of(gm)
    assert re.search(r"After \d+ rounds?, ", tab.read("recap/1"))
    assert tab.get(f"picture/{gm.view()['mat']['picture']}").content.startswith(b"RIFF")
    file = saved.read(f"{saved.rules}-campaign.json")
    assert_holds(gm.export(), file | {"version": VERSIONS[CAMPAIGN], "encounters": []})
    for encounter, stage in zip(file["encounters"], gm.export()["scenes"], strict=True):
        named = {"id": encounter["id"], "name": encounter["name"], "notes": encounter["note"]}
        assert_holds(stage["scene"], encounter["setting"]["mat"] | named)
        cast = [one | {"id": f"{one['id']}-{encounter['id']}"} for one in encounter["combatants"]]
        assert_holds(stage["combatants"], cast)


def assert_notes_are_pages(saved, seats):
    file = saved.read(f"{saved.rules}-campaign.json")
    private = [one["note"] for one in file["encounters"] if one["note"]]
    for name, seat in seats.items():
        (pinned, text), *others = ((slug, page["text"]) for slug, page in pages(seat).items())
        assert text.startswith(file["note"])
        assert [text for _, text in others] == (private if name == "gm" else [])
        if picture := file["note_picture"]:
            tab = Tab.watching(seat) if name == "watcher" else Tab.of(seat)
            assert tab.get(f"journal/picture/{pinned}/{picture}").content.startswith(b"RIFF")


def assert_undoes_and_plays_on(saved, gm):
    gm.do("undo")
    assert_shows(gm, saved.seen["after_undo"])
    for command in saved.seen["next"]:
        assert gm.send(command).is_success, command
    gm.do("launch", scene=gm.export()["scenes"][0]["scene"]["id"])
    gm.do("add", beast=saved.seen["beast"])
    assert Tab.of(gm).read()
    gm.do("end_fight")
    gm.do("close_session")
    assert gm.api.import_campaign(gm.export()).view()["combatants"] == gm.view()["combatants"]


def assert_opens_with_its_old_links(saved):
    seats = saved.old_seats()
    assert_whole(saved, seats, whispers=True)
    assert_notes_are_pages(saved, seats)
    assert_undoes_and_plays_on(saved, seats["gm"])
    saved.api.join(saved.seen["invite"], "Newcomer")


def test_a_database_opens_with_its_old_links(saved):
    assert_opens_with_its_old_links(saved)


@pytest.mark.soak
def test_it_does_on_postgresql_too(start, database_url, size, tmp_path):
    database = Database(RELEASE, tmp_path, database_url)
    with Api(start(Server(database.data, env=database.env)).url) as api:
        for rules in size(["deadlands"], ["deadlands", "toys"]):
            assert_opens_with_its_old_links(Saved(RELEASE, rules, api))


def test_a_campaign_file_is_imported(saved):
    seats = saved.imported_seats()
    assert_whole(saved, seats, whispers=False)
    assert_notes_are_pages(saved, seats)
    assert_undoes_and_plays_on(saved, seats["gm"])


def test_a_character_file_is_imported(saved):
    gm, file = (
        saved.api.open_campaign(rules=saved.rules),
        saved.read(f"{saved.rules}-character.json"),
    )
    assert gm.request("POST", "/characters/import", json=file).is_success
    (who,) = gm.view()["combatants"]
    assert_holds(gm.request("GET", f"/characters/{who}/export").json()["sheet"], file["sheet"])


def test_a_backup_is_restored(tmp_path):
    done = manage(tmp_path / "data", "restore", str(RELEASE / "backup.zip"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "2 campaign" in done.stdout
