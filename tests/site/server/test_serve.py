import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from tests.support.client import Api
from tests.support.servers import AFRESH, Server, free_port, manage, wait_until


def refusal(data, *flags, **env):
    """The one line with which `serve` declines to start."""
    result = manage(data, "--port", str(free_port()), *flags, env=env)
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", str(port))


@pytest.mark.parametrize(
    ("flags", "env", "words"),
    [
        (["--public-url", "table.test"], {}, "like https://"),
        (["--port", "70000"], {}, "between 0 and 65535"),
        (["--host", "a..b"], {}, "--host must be"),
        ([], {"PHUDGE_RATE_LIMITS": "sometimes"}, "on or off"),
        ([], {"DATABASE_URL": "mysql://127.0.0.1/phudge"}, "must start with postgresql://"),
        ([], {"REDIS_URL": "127.0.0.1"}, "REDIS_URL"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, flags, env, words):
    assert words in refusal(tmp_path, *flags, **env)


@pytest.mark.parametrize(
    ("name", "scheme", "words"),
    [("REDIS_URL", "redis", "reach Redis"), ("DATABASE_URL", "postgresql", "reach PostgreSQL")],
)
def test_a_missing_service_gets_one_line_without_its_password(tmp_path, name, scheme, words):
    line = refusal(tmp_path, **{name: f"{scheme}://me:hunter2@127.0.0.1:{free_port()}/1"})
    assert words in line
    assert "hunter2" not in line


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "PHUDGE_DATA" in refusal(tmp_path / "file" / "data")


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "phudge.sqlite3").write_text("These are not the tables that you are looking for.")
    assert "phudge.sqlite3" in refusal(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals.")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_a_socket_open(start, how):
    server = start(Server(executable=AFRESH))
    with Api(server.url) as api, api.open_campaign().socket() as gm:
        gm.receive()
        assert server.stop(how) == 0
    assert server.url in server.output
    assert server.output.endswith("Press Ctrl-C to stop.\n")


def test_a_seat_outlives_a_crash(server):
    with Api(server.url) as api:
        gm = api.open_campaign()
        server.kill()
        server.start()
        assert gm.request("GET").status_code == 200


@pytest.mark.parametrize("public_url", ["", "https://table.test"])
def test_later_commands_know_where_it_served(start, public_url):
    server = start(Server(public_url=public_url))
    script = "from django.conf import settings; print(settings.PHUDGE_LAST_URL)"
    result = server.manage("shell", "--verbosity=0", "--command", script)
    assert result.stdout.strip() == (public_url or server.url)


def test_tokens_stay_out_of_the_log(shared_server, api):
    for path in ("/seat/not-for-logs/x/y", "/join/not-for-logs/x/y"):
        assert api.http.get(path).status_code == 404
    wait_until(lambda: "/join/[redacted]" in shared_server.output, "the warning")
    assert "not-for-logs" not in shared_server.output


def test_an_unknown_host_is_refused_and_a_network_address_is_not(api):
    assert api.http.get("/", headers={"Host": "192.168.1.5:8000"}).status_code == 200
    assert "--public-url" in api.http.get("/", headers={"Host": "other.test"}).text


def test_a_socket_from_another_site_is_refused(api):
    with pytest.raises(InvalidStatus, match="403"), api.open_campaign().socket("http://127.0.0.1"):
        pass


def test_a_socket_to_nowhere_is_refused(api):
    with pytest.raises(InvalidStatus, match="403"), api.socket("/ws/nowhere"):
        pass


def test_an_oversized_message_closes_its_own_socket_alone(api):
    gm = api.open_campaign()
    with gm.socket() as bystander, gm.socket() as sender:
        with pytest.raises(ConnectionClosedError):  # noqa: PT012  # either call may notice
            sender.send({"do": "say", "text": "x" * 256 * 1024})
            sender.until(lambda _: False)
        bystander.send({"do": "say", "text": "Still here"})
        assert bystander.until("Still here")


def test_redis_carries_the_sockets_when_it_is_set(redis_server, start):
    server = start(Server(env={"REDIS_URL": redis_server.url}))
    with Api(server.url) as api, api.open_campaign().socket() as gm:
        gm.receive()
        with redis.Redis.from_url(redis_server.url) as client:
            wait_until(client.pubsub_channels, "a subscription")
        assert server.stop() == 0
    assert "Traceback" not in server.output


def test_servers_that_start_together_share_postgresql(database_url, redis_server, start, tmp_path):
    env = {"DATABASE_URL": database_url, "REDIS_URL": redis_server.url}
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(start, [Server(tmp_path, env=env), Server(tmp_path, env=env)])
    with Api(first.url) as one, Api(second.url) as other:
        gm = one.open_campaign()
        assert other.join(gm.invite, "Ann").campaign == gm.campaign
    assert not (tmp_path / "phudge.sqlite3").exists()


def test_it_is_healthy_again_after_postgresql_restarts(postgres_server, database_url, start):
    server = start(Server(env={"DATABASE_URL": database_url}))
    postgres_server.restart()
    with Api(server.url) as api:
        wait_until(lambda: api.http.get("/healthz").is_success, "a new connection")
        assert api.open_campaign().view()
    assert server.stop() == 0


def passes_csrf(api, origin):
    """Whether a form posted from this origin gets past the check, whatever happens next."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', api.http.get("/").text)[1]
    answer = api.http.post(
        "/healthz", data={"csrfmiddlewaretoken": token}, headers={"Origin": origin}
    )
    return answer.status_code != 403


@pytest.mark.parametrize("keeps_host", [True, False])
@pytest.mark.parametrize("sends_proto", [True, False])
def test_forms_and_sockets_work_through_any_proxy_and_beside_it(
    behind_proxy, keeps_host, sends_proto
):
    server, proxy = behind_proxy(keeps_host=keeps_host, sends_proto=sends_proto)
    for url, tls in [(proxy.url, proxy.tls), (server.url, None)]:
        with Api(url, tls=tls) as api:
            assert passes_csrf(api, url)
            assert not passes_csrf(api, "https://other.test")
            secure = tls is not None and (keeps_host or sends_proto)
            assert [cookie.secure for cookie in api.http.cookies.jar] == [secure]
            with api.open_campaign().socket(origin=url) as gm:
                assert gm.receive()
