import contextlib
import os
import sqlite3
import stat
import zipfile
from dataclasses import replace

import pytest

from tests.faults.moves import MINUTES
from tests.faults.playing import Fight, version_in
from tests.support.client import Api
from tests.support.journal import add_picture
from tests.support.servers import Server, manage


def succeeds(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def one_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def every_row(backup, folder):
    with zipfile.ZipFile(backup) as archive:
        file = archive.extract("phudge.sqlite3", folder)
    with contextlib.closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE name GLOB 'combat_*'")
        return {
            name: sorted(database.execute(f"SELECT * FROM {name}"))
            for (name,) in tables.fetchall()
            if database.execute(f"PRAGMA table_info({name})").fetchone()
        }


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A running server on SQLite, a fight at it, and a backup."""
    backup = tmp_path_factory.mktemp("backups") / "backup.zip"
    with Server() as server, Api(server.url) as api:
        fight = Fight(api)
        fight.play_everything_once(api)
        api.join(fight.gm.invite, "Zoë")
        fight.gm.do("save_beast", who="bear")
        fight.gm.do("wound", who="bear", level="hurt")
        succeeds(server.manage("backup", str(backup)))
        yield server, fight, backup


def test_sqlite_moves_to_postgresql_with_every_row_and_link(
    original, start, database_url, tmp_path
):
    _, fight, backup = original
    assert os.name == "nt" or stat.S_IMODE(backup.stat().st_mode) == 0o600
    env, data = {"DATABASE_URL": database_url}, tmp_path / "data"
    assert "Restored 1 campaign" in succeeds(manage(data, "restore", str(backup), env=env))
    succeeds(manage(data, "backup", str(tmp_path / "again.zip"), env=env))
    rows = every_row(backup, tmp_path / "first")
    assert all(rows[f"combat_{name}"] for name in ("picture", "page", "pagepicture", "beast"))
    assert {"walls 0", "doors 0", "known"} <= {
        cell for row in rows["combat_scenepart"] for cell in row
    }
    assert every_row(tmp_path / "again.zip", tmp_path / "second") == rows

    with Api(start(Server(data, env=env)).url) as api:
        gm, moved = fight.gm, replace(fight.gm, api=api)
        assert (moved.view(), moved.log()) == (gm.view(), gm.log())
        assert fight.served(api) == fight.served(gm.api)
        assert fight.saved_autosaves(api) == fight.saved_autosaves(gm.api) != []
        moved.do("undo")
        assert moved.view()["combatants"]["bear"]["wounds"]["hurt"] == 0
        replace(fight.ann, api=api).do("resist", who="bear")
        while "Might 0" in moved.view()["settings"]["attributes"]:
            moved.do("undo")
        newcomer = api.join(gm.invite, "Bob")  # new rows get new ids
        add_picture(newcomer, MINUTES)
        newcomer.do("write", title="Mine", text="")
        moved.do("add_scene", name="Cellar")


@pytest.mark.soak
def test_backup_and_restore_while_people_play(start, either_database, redis_server, size, tmp_path):
    server = start(Server(env=either_database | {"REDIS_URL": redis_server.url}))
    second = [start(Server(server.data, env=server.env)) for _ in range(size(0, 1))]
    with Api(server.url) as api:
        fight, apis = Fight(api), [*(start(Api(one.url)) for one in second), api]
        with fight.going_on(*apis):
            fight.wait_for(5)
            done_before = set(fight.done)
            succeeds(server.manage("backup", str(tmp_path)))
            fight.wait_for(5)
        assert not fight.unanswered
        (backup,) = map(str, tmp_path.glob("*.zip"))
        fight.gm.do("add", sheet={"name": "After the backup", "side": "heroes"})
        fight.look(apis[0])
        later, last_seen = api.open_campaign(), fight.gm.view()["version"]

        assert "--replace" in one_line(server.manage("restore", backup))
        assert fight.gm.view()["version"] == last_seen
        with fight.gm.socket() as socket:
            assert "After the backup" in socket.receive()
            assert "before-restore" in succeeds(server.manage("restore", backup, "--replace"))
            assert later.request("GET").status_code == 401
            # The server's cache still has a latest event that is no longer in the database.
            fight.play(socket, {"do": "undo"})
            fight.play(socket, {"do": "say", "text": "After the restore"})
        frame = next(frame for frame in socket.received if version_in(frame) > last_seen)
        assert 'id="log"' in frame
        assert "After the backup" not in frame + str(fight.gm.view())

        # What is served is what the backup's own log leads to, so it was one moment's copy.
        assert done_before <= set(fight.replay(server, *apis)) < fight.done
        assert api.import_campaign(fight.gm.export()).view()
    (aside,) = (server.data / "backups").iterdir()
    assert later.campaign in str(every_row(aside, tmp_path)["combat_campaign"])


def altered(backup, file, /, **members):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, members.get(name.partition(".")[0].replace("-", "_"), old.read(name))
            )


def flip_a_bit(backup, file):
    raw = bytearray(backup.read_bytes())
    raw[len(raw) // 2] ^= 1
    file.write_bytes(raw)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda backup, file: None, "No such file"),
        (lambda backup, file: file.write_bytes(backup.read_bytes()[:-100]), "is damaged"),
        (flip_a_bit, "is damaged"),
        (lambda *files: altered(*files, phudge="Not a database. " * 99), "damaged database"),
        (lambda *files: altered(*files, backup='{"phudge_backup": 2}'), "newer Phudge Table"),
        (lambda *files: altered(*files, secret_key="k" * 64), "Stop the server"),
    ],
)
def test_a_bad_file_is_refused_whole(original, tmp_path, spoil, words):
    server, fight, backup = original
    before = fight.gm.view()
    spoil(backup, tmp_path / "bad.zip")
    assert words in one_line(server.manage("restore", str(tmp_path / "bad.zip"), "--replace"))
    assert fight.gm.view() == before


def test_a_key_from_the_environment_must_be_the_backups(original, tmp_path):
    env = {"PHUDGE_SECRET_KEY": "abcdefghij" * 5}
    assert "PHUDGE_SECRET_KEY" in one_line(manage(tmp_path, "restore", str(original[2]), env=env))


def test_an_older_backup_is_upgraded_and_a_newer_one_refused(original, next_version, tmp_path):
    server, fight, backup = original
    newer = tmp_path / "newer.zip"
    succeeds(manage(tmp_path, "restore", str(backup), executable=next_version))
    succeeds(manage(tmp_path, "backup", str(newer), executable=next_version))
    assert "Test campaign II'" in str(every_row(newer, tmp_path / "rows")["combat_campaign"])
    before = fight.gm.view()
    assert "newer Phudge Table" in one_line(server.manage("restore", str(newer), "--replace"))
    assert fight.gm.view() == before


def test_backup_neither_overwrites_nor_saves_nothing(original, tmp_path):
    server, _, backup = original
    assert "there already" in one_line(server.manage("backup", str(backup)))
    assert "nothing to back up" in one_line(manage(tmp_path / "wrong", "backup", str(tmp_path)))
    assert list(tmp_path.iterdir()) == []
    succeeds(server.manage("backup", str(tmp_path / "new" / "folder")))
    assert len(list(tmp_path.glob("new/folder/phudge-backup-*.zip"))) == 1
