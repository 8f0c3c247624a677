"""The first release's mats and encounters become scenes, on SQLite and on PostgreSQL."""

import json
from pathlib import Path

import psycopg
import pytest

from combat.migrations.frozen import note_pages
from combat.rules.scenario import differences
from combat.table.journal import carried_over
from tests.saved.databases import Database
from tests.support.client import Api, Seat
from tests.support.journal import pages
from tests.support.party import Tab, token_in, without_version
from tests.support.servers import ROOT, Server, manage

RELEASE = Path(__file__).parent / "first-release"
SEEN = json.loads((RELEASE / "seen.json").read_text("utf-8"))
FILE = json.loads((RELEASE / "deadlands-campaign.json").read_text("utf-8"))
CAMPAIGN, SEATS = SEEN["deadlands"]["id"], SEEN["deadlands"]["seats"]
MIGRATIONS = sorted(file.stem for file in (ROOT / "combat" / "migrations").glob("0*.py"))
MAT, WOLF = FILE["setting"]["mat"], FILE["encounters"][0]["combatants"][0]
PLAYER = next(one["seat"] for one in FILE["combatants"] if one["seat"])
# One who has left the table, and whom an undo brings back.
GONE = next(next(iter(e["reversal"]["combatants"])) for e in FILE["log"] if e["do"] == "remove")
LONGEST_NOTE = "火" * 10_000


def as_today(mat):
    """A saved obstacle blocks nothing."""
    return mat | {"obstacles": [one | {"kind": "scenery"} for one in mat["obstacles"]]}


def wolf(who, name, joined, **fields):
    return (
        WOLF
        | {"id": who, "sheet": WOLF["sheet"] | {"id": who, "name": name}}
        | {
            "joined": joined,
            **fields,
        }
    )


def encounter(suffix, cast, mat=None, note="", note_picture=""):
    setting = FILE["encounters"][0]["setting"] | {"mat": mat}
    named = {"id": suffix, "name": f"Room {suffix}", "note": note, "note_picture": note_picture}
    return named | {"setting": setting, "combatants": cast}


SCRATCH = {"level": "scratch", "at": 0, "part": "", "type": "", "treated": False}
CLASHING = encounter(
    "clash2",
    [
        wolf("lucius", "Lucius", 2, wounds=[SCRATCH], at=[3.0, 4.0]),
        wolf(GONE, "Ghoul 1", 3, hidden=True),
        wolf("g2", "Ghoul 2", 5, habit={"weapon": "Bite", "mode": "strike", "target": "lucius"}),
        wolf("guide", "Guide", 8, seat=PLAYER),
    ],
    MAT,
    LONGEST_NOTE,
)
BARE = encounter("bare22", [wolf("yeti", "Yeti", 1, at=None)], note_picture=FILE["note_picture"])
MORE = [CLASHING, BARE, *(encounter(f"many{n:02}", [WOLF], MAT) for n in range(97))]


def more_encounters(campaigns):
    like = next(row for row in campaigns if row["home_id"] == CAMPAIGN)
    rows, cast = [], []
    for number, one in enumerate(MORE):
        named = {field: one[field] for field in ("name", "note", "note_picture")}
        saved = {"id": CAMPAIGN + one["id"], "setting": json.dumps(one["setting"])}
        rows.append(like | named | saved | {"created": f"{2100 + number}-01-01 00:00:00"})
        for who in reversed(one["combatants"]):
            row = {"id": 10_000 + len(cast), "campaign_id": saved["id"], "slug": who["id"]}
            cast.append(row | {"data": json.dumps(who)})
    return {"combat_campaign": rows, "combat_combatant": cast}


def database_for(request, data):
    """The first release's, with 100 encounters in one campaign."""
    is_postgresql = request.param == "postgresql"
    url = request.getfixturevalue("postgres_server").new_database() if is_postgresql else ""
    database = Database(RELEASE, data, url)
    database.insert(more_encounters(database.rows()["combat_campaign"]))
    return database


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def api(request, tmp_path_factory):
    database = database_for(request, tmp_path_factory.mktemp("data"))
    with Server(database.data, env=database.env) as server, Api(server.url) as api:
        api.migrated = old_gm(api).export()  # before any test plays on
        yield api


def old_seat(api, rules, seat):
    (held,) = (one for one in SEEN[rules]["seats"].values() if one["id"] == seat)
    return Seat(api, SEEN[rules]["id"], held["token"], seat)


def old_gm(api, rules="deadlands"):
    return old_seat(api, rules, SEEN[rules]["seats"]["gm"]["id"])


def test_every_encounter_arrives_whole_and_the_table_keeps_its_ids(api):
    file = api.migrated
    stages = {stage["scene"]["id"]: stage for stage in file["scenes"]}
    assert list(stages) == [one["id"] for one in FILE["encounters"] + MORE]
    assert [one["id"] for one in file["combatants"]] == [one["id"] for one in FILE["combatants"]]
    assert (file["setting"]["mat"].items() >= as_today(MAT).items(), file["encounters"]) == (
        True,
        [],
    )

    scene, cast = stages["clash2"].values()
    assert scene.items() >= (as_today(MAT) | {"name": "Room clash2", "notes": LONGEST_NOTE}).items()
    ids = ["lucius-clash2", "lurking-ghoul-2-clash2", "ghoul-1-clash2", "guide-clash2"]
    assert [one["id"] for one in cast] == ids
    for was, now in zip(CLASHING["combatants"], cast, strict=True):
        assert list(differences(was["sheet"] | {"id": None}, now["sheet"])) == []
        for field in was.keys() - {"id", "sheet", "wounds", "habit"}:
            assert now[field] == was[field]
    assert cast[0]["wounds"] == [SCRATCH | {"at": FILE["setting"]["clock"]}]
    assert cast[2]["habit"]["target"] == "lucius-clash2"
    assert file["setting"]["absent"] == [{"name": "Guide", "seat": PLAYER, "scene": "clash2"}]

    bare = stages["bare22"]["scene"]
    assert (bare["has_floor"], bare["picture"]) == (False, "")
    assert bare["notes_picture"] == FILE["note_picture"] != ""


def test_a_version_1_file_gets_the_same_conversion(api):
    imported = api.import_campaign(FILE | {"encounters": FILE["encounters"] + MORE}).export()
    for field in ("scenes", "scenes_before_shown", "setting", "combatants", "journal"):
        assert imported[field] == api.migrated[field]


def test_notes_become_pages_that_either_database_searches_and_links_alike(api):
    gm, player = old_gm(api), old_seat(api, "deadlands", PLAYER)
    assert [page["title"] for page in pages(gm, "火火").values()] == ["Room clash2"]
    gm.do("write", id="a", title="Señor", text="100% CAFÉ [[yeti]]", to=[PLAYER])
    assert pages(gm, "yeti")["a"]["text"] == "100% CAFÉ [[Yeti]]"
    found = [list(pages(player, q)) for q in ("SENOR cafe", "%", "_", "yeti", "火")]
    assert found == [["a"], ["a"], [], [], []]


def test_a_player_learns_nothing_of_those_who_wait(api):
    gm, player = old_gm(api), old_seat(api, "deadlands", PLAYER)
    player.do("add", sheet={"name": "Yeti"})
    assert "yeti" in player.view()["combatants"]
    gm.do("undo")
    assert "Ghoul" not in Tab.of(player).read() + str(player.view())


def test_a_removed_seats_character_passes_to_the_gm_where_it_waits(api):
    gm = api.import_campaign(FILE | {"encounters": [CLASHING]})
    Tab.of(gm).manage("remove", seat=PLAYER)
    file = gm.export()
    assert (file["setting"]["absent"], file["scenes"][0]["combatants"][3]["seat"]) == ([], None)


def test_pictures_are_kept_listed_and_deleted_with_their_campaign(api):
    gm = api.import_campaign(FILE | {"encounters": [BARE], "log": []})
    tab, note = Tab.of(gm), FILE["note_picture"]
    gm.do("pin", picture="")
    player = Seat(api, gm.campaign, token_in(tab.link_to(PLAYER)))
    assert [Tab.of(seat).get(f"picture/{note}").status_code for seat in (gm, player)] == [200, 404]
    assert "the notes of Room bare22" in tab.read("dialog/pictures")
    small = tab.get(f"thumbnail/{note}").content
    assert tab.post("pin-picture", files={"picture": small}).status_code == 204
    gm.do("show_scene", scene="bare22")
    assert note not in Tab.of(player).read() + str(player.view())
    assert Tab.of(player).get(f"picture/{note}").status_code == 404
    assert note in [picture["id"] for picture in gm.export()["pictures"]]
    assert tab.post("delete", data={"name": FILE["name"]}).status_code == 302


def test_old_undos_still_work_between_new_scenes(api):
    for rules in ("deadlands", "toys"):
        undo_everything(old_gm(api, rules))


def undo_everything(gm):
    file = gm.export()
    old = [entry for entry in file["log"] if entry["undoable"]]
    for entry in reversed(old):
        setting = entry["reversal"].get("setting", {})
        if "mat" in setting:
            before = without_version(gm.view())
            gm.do("add_scene", name="Attic", id="attic")
            gm.do("show_scene", scene="attic")
            gm.do("launch", scene=file["scenes"][0]["scene"]["id"])
            for _ in range(3):
                gm.do("undo")
            assert without_version(gm.view()) == before
        gm.do("undo")
        if "mat" in setting:
            assert gm.view()["mat"] == setting["mat"]
        if entry["do"] == "remove":
            assert gm.view()["combatants"].keys() >= entry["reversal"]["combatants"].keys()
    assert (gm.view()["combatants"], gm.view()["scene"]) == ({}, None)
    assert gm.export()["scenes"] == file["scenes"]


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    return database_for(request, tmp_path)


def assert_upgrade_changes_nothing(database, cause):
    before = database.rows()
    failed = manage(database.data, "serve", "--port", "0", env=database.env)
    (line,) = failed.stderr.splitlines()
    assert failed.returncode == 1
    assert cause in line
    assert "Nothing was changed" in line
    assert database.rows() == before


@pytest.mark.soak
def test_an_upgrade_that_fails_in_any_migration_leaves_the_old_data_as_it_was(database, size):
    for failing in size(MIGRATIONS[-1:], MIGRATIONS[1:]):
        with database.connection() as connection:  # so that it cannot be recorded as done
            both = f"name IN ('{MIGRATIONS[0]}', '{failing}')"
            connection.execute(f"CREATE UNIQUE INDEX snag ON django_migrations (app) WHERE {both}")
        assert_upgrade_changes_nothing(database, "IntegrityError")
        with database.connection() as connection:
            connection.execute("DROP INDEX snag")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_so_does_one_that_meets_damaged_data(database):
    spoilt = {"id": 99_999, "campaign_id": CAMPAIGN + MORE[-1]["id"], "slug": "x", "data": "{}"}
    database.insert({"combat_combatant": [spoilt]})
    assert_upgrade_changes_nothing(database, "KeyError")


def test_a_first_release_backup_is_upgraded_as_it_is_restored(database_url, tmp_path):
    env = {"DATABASE_URL": database_url}
    assert manage(tmp_path, "restore", str(RELEASE / "backup.zip"), env=env).returncode == 0
    with psycopg.connect(database_url) as connection:
        query = "SELECT name FROM combat_scene WHERE campaign_id = %s ORDER BY id"
        assert connection.execute(query, [CAMPAIGN]).fetchall() == [("The mat",), ("The ford",)]


@pytest.mark.parametrize("picture", ["", "a-picture"])
@pytest.mark.parametrize("words", ["", "Inés’s ŒUVRE, Øł−\nSee [[Bart|him]] [[x]]", "long " * 20])
def test_the_migration_makes_the_same_pages_as_pinning_and_importing_do(words, picture):
    assert note_pages.pinned(words, picture) == carried_over.pinned_note(words, picture).columns()
    note = ("ford", "The ford", words, picture, ["gm2", "gm1"])
    assert note_pages.of_encounter(*note) == carried_over.encounter_note(*note).columns()
