"""`python -m tests.saved.make` has this version's server make its folder of saved files.

`--replace` makes the folder again, which is right only until that version is released.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import django

from phudge_site import __version__
from tests.support.client import Api
from tests.support.servers import SEEDED, Server

FOLDER = Path(__file__).with_name(__version__)
_FILES = {"campaign": "/export", "character": "/characters/ace/export"}


def _view(seat):
    """Without the tiles, since how a picture is cut up is not promised."""
    view = seat.view()
    del view["scene"]["tiles"]
    return view


def _seen_by(seat):
    log = [
        {"event": one["event"], "undone": one["undone"]} for one in seat.log(limit=200)["entries"]
    ]
    pages = seat.request("GET", "/journal").json()["pages"]
    return {"id": seat.id, "token": seat.token, "view": _view(seat), "log": log, "pages": pages}


def _play(api, rules, folder):
    from tests.saved import evening  # it needs Django's apps

    party = evening.prepare(api, rules)
    gm, before = party.gm, party.gm.view()["version"]
    at_the_door = {"view": _view(party.ann), "scene": gm.export()["setting"]["mat"]}
    del at_the_door["view"]["version"]
    evening.fight(party)
    for kind, path in (
        _FILES | ({"ruleset": "/ruleset/export"} if rules == "fudge" else {})
    ).items():
        answer = gm.request("GET", path).raise_for_status()
        (folder / f"{rules}-{kind}.json").write_bytes(answer.content)
    return evening.LANDMARKS | {
        "id": gm.campaign,
        "invite": gm.invite,
        "seats": {"gm": _seen_by(gm), "ann": _seen_by(party.ann)},
        "undos": gm.view()["version"] - before,
        "after_undos": at_the_door,
    }


def _make(folder):
    from combat.rules.games import GAMES

    with Server(executable=SEEDED) as server, Api(server.url) as api:
        seen = {rules: _play(api, rules, folder) for rules in GAMES}
        server.manage("backup", str(folder / "backup.zip")).check_returncode()
    (folder / "seen.json").write_text(json.dumps(seen, ensure_ascii=False) + "\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true")
    if not parser.parse_args().replace and FOLDER.exists():
        sys.exit(f"{FOLDER} exists, and a released version's files never change.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="phudge_site.settings", PHUDGE_DATA=scratch)
        django.setup()
        (made := Path(scratch, "made")).mkdir()
        _make(made)
        shutil.rmtree(FOLDER, ignore_errors=True)
        shutil.move(made, FOLDER)


if __name__ == "__main__":
    main()
