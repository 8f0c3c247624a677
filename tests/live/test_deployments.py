"""A round is played, over sockets, in each way that the table is hosted."""

import re
import subprocess
import sys
import zipfile

import pytest
import redis

from tests.faults.playing import Fight
from tests.support.client import Api
from tests.support.party import Party, Tab
from tests.support.servers import PATIENCE, ROOT, Server


def play_a_round(api, rules="deadlands", origin=None):
    party = Party(api, rules)
    with (
        party.gm.socket(origin) as gm,
        party.ann.socket(origin) as ann,
        party.bob.socket(origin) as bob,
    ):
        players = {"ace": ann, "bo": bob, "rat": gm}
        for who in party.to_turns()["order"]:
            players[who].send({"do": "end_turn", "who": who, "key": who})
            assert 'data-ok="true"' in players[who].until(f'data-key="{who}"')
        for socket in players.values():
            assert "Round 2" in "".join(socket.received) or socket.until("Round 2")
    return party


def test_a_round_through_redis(start, redis_server):
    server = start(Server(env={"REDIS_URL": redis_server.url}))
    with Api(server.url) as api, redis.Redis.from_url(redis_server.url) as client:
        play_a_round(api)
        assert client.info("commandstats")["cmdstat_publish"]["calls"] > 3


def test_a_round_through_an_https_proxy(behind_proxy):
    _, proxy = behind_proxy(keeps_host=False)
    with Api(proxy.url, tls=proxy.tls) as api:
        tab = Tab.of(play_a_round(api, origin=proxy.url).gm)
        assert f'value="{proxy.url}/join/' in tab.read("dialog/invite")
        assert all("Secure" in cookie for cookie in tab.get().headers.get_list("Set-Cookie"))


@pytest.fixture
def installed(tmp_path):
    """The wheel's own command. Its dependencies are this environment's, so nothing is fetched."""

    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True, timeout=PATIENCE)

    run("hatchling", "build", "--target=wheel", f"--directory={tmp_path}")
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist() if "dist-info" not in name}
    assert folders == {"combat", "phudge_site"}
    target = tmp_path / "installed"
    offline = ["--offline", "--no-index", "--no-deps", "--no-cache", f"--python={sys.executable}"]
    run("uv", "pip", "install", *offline, f"--target={target}", str(wheel))
    return target


def test_a_round_of_each_game_from_a_wheel_installed_outside_the_checkout(start, installed):
    command = [installed / "bin" / "phudge-table"]
    server = start(Server(executable=command, env={"PYTHONPATH": str(installed)}))
    with Api(server.url) as api:
        Fight(api).play_everything_once(api)
        for rules in ("deadlands", "toys"):
            page = Tab.of(play_a_round(api, rules).ann).read()
            files = re.findall(r'"(/static/[^"]+)"', page)
            assert {api.http.get(file).status_code for file in files} == {200}
            assert "Ruling" in api.http.get(f"/rules/{rules}").text
