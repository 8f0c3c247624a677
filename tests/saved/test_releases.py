"""What each release since 1.1.0 saved opens whole in this one. `make.py` makes their folders."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

from combat.exchange.json_file import CAMPAIGN, VERSIONS
from tests.saved.databases import Database
from tests.saved.release import Saved, assert_holds, assert_shows
from tests.support.client import Api
from tests.support.journal import pages
from tests.support.party import Tab
from tests.support.servers import Server, manage

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*.*.*/backup.zip"))
GAMES = ["deadlands", "toys", "fudge"]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """A server that is started on that release's data folder, and so migrates it."""
    database = Database(release, tmp_path_factory.mktemp("data"), url="")
    with Server(database.data) as server, Api(server.url) as api:
        yield api


@pytest.fixture(params=GAMES)
def saved(request, release, upgraded):
    return Saved(release, request.param, upgraded)


def shows_floor(seat, x, y):
    for tile in seat.view()["scene"]["tiles"]:
        across, down = (x - tile["x"]) / tile["width"], (y - tile["y"]) / tile["height"]
        if 0 <= across < 1 and 0 <= down < 1:
            answer = seat.api.http.get(
                tile["url"], headers={"Authorization": f"Bearer {seat.token}"}
            )
            drawn = Image.open(io.BytesIO(answer.content)).convert("RGBA")
            red, _, _, alpha = drawn.getpixel((across * drawn.width, down * drawn.height))
            return alpha > 128 and red > 128  # the floor is tan
    return False


def without_codes(journal):
    """The code of a link that its reader cannot follow is different in each campaign."""
    return [page | {"text": re.sub(r"\[\[\?\w+", "[[?", page["text"])} for page in journal]


def assert_whole(saved, seats):
    gm, ann, seen = seats["gm"], seats["ann"], saved.seen
    for name, seat in seats.items():
        then = seen["seats"][name]
        assert_shows(seat, then["view"] | {"id": seat.campaign})
        assert_holds(seat.log(limit=200)["entries"], then["log"])
        assert_holds(without_codes(pages(seat).values()), without_codes(then["pages"]))
    file = saved.read(f"{saved.rules}-campaign.json")
    assert_holds(gm.export(), file | {"version": VERSIONS[CAMPAIGN]})
    theirs, ours = (Tab.of(seat).read() + Tab.of(seat).read("dialog/journal") for seat in (ann, gm))
    assert [word for word in seen["secrets"] if word in theirs or word not in ours] == []
    assert shows_floor(ann, *seen["explored"])
    assert [shows_floor(seat, *seen["unexplored"]) for seat in (ann, gm)] == [False, True]
    assert f"journal/picture/{seen['handout']}/" in Tab.of(ann).read("journal/handout")
    assert seen["recap"] in Tab.of(ann).read("recap/1")


def assert_plays_on_and_undoes(saved, seats):
    """Back past the release's last moves, to where the fog was before they lifted it."""
    gm, seen = seats["gm"], saved.seen
    latest = gm.view()["version"]
    for command in seen["next"]:
        assert (answer := gm.send(command)).is_success, answer.text
    assert Tab.of(seats["ann"]).read()
    for _ in range(
        seen["undos"] + sum(e["undoable"] for e in gm.export()["log"] if e["event"] > latest)
    ):
        gm.do("undo")
    assert_shows(seats["ann"], seen["after_undos"]["view"] | {"id": gm.campaign})
    assert_holds(gm.export()["setting"]["mat"], seen["after_undos"]["scene"])
    assert not shows_floor(seats["ann"], *seen["explored"])


def assert_opens_with_its_old_links(saved):
    seats, history = saved.old_seats(), saved.seen["history"]
    assert_whole(saved, seats)
    earlier = Tab.of(seats["ann"]).read(f"dialog/journal-earlier?page={history['page']}")
    assert history["words"] in earlier
    assert_plays_on_and_undoes(saved, seats)
    saved.api.join(saved.seen["invite"], "Newcomer")


def test_a_database_opens_with_its_old_links(saved):
    assert_opens_with_its_old_links(saved)


def test_a_campaign_file_is_imported(saved):
    seats = saved.imported_seats()
    assert_whole(saved, seats)
    assert_plays_on_and_undoes(saved, seats)


def test_a_character_file_is_imported_under_its_ruleset_file_if_it_has_one(saved):
    if saved.rules == "fudge":
        gm = saved.api.import_campaign(ruleset := saved.read("fudge-ruleset.json"))
        assert_holds(gm.request("GET", "/ruleset/export").json(), ruleset)
    else:
        gm = saved.api.open_campaign(rules=saved.rules)
    file = saved.read(f"{saved.rules}-character.json")
    assert gm.request("POST", "/characters/import", json=file).is_success
    (who,) = gm.view()["combatants"]
    exported = gm.request("GET", f"/characters/{who}/export").json()
    assert_holds(exported, {"sheet": file["sheet"], "portrait": file["portrait"]})


@pytest.mark.soak
def test_a_backup_is_restored_to_postgresql(release, start, database_url, size, tmp_path):
    env = {"DATABASE_URL": database_url}
    done = manage(tmp_path, "restore", str(release / "backup.zip"), env=env)
    assert (done.returncode, done.stderr) == (0, "")
    with Api(start(Server(tmp_path, env=env)).url) as api:
        for rules in size(GAMES[-1:], GAMES):
            assert_opens_with_its_old_links(Saved(release, rules, api))
