"""deploy/nginx.conf, run for real before two processes."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from combat.table import limits
from phudge_site.security.proxies import read_networks, real_address
from tests.support.backends import Redis
from tests.support.client import Api
from tests.support.proxies import ShippedProxy
from tests.support.servers import Server, free_port, manage, wait_until


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    ports, data = [free_port(), free_port()], tmp_path_factory.mktemp("public")
    with contextlib.ExitStack() as stack:
        proxy = stack.enter_context(ShippedProxy(*ports))
        env = {
            "REDIS_URL": stack.enter_context(Redis()).url,
            "PHUDGE_RATE_LIMITS": "on",
            "PHUDGE_TRUSTED_PROXIES": "127.0.0.1",
        }
        servers = [Server(data, env=env, port=port, public_url=proxy.url) for port in ports]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        yield proxy, servers, stack.enter_context(Api(proxy.url, tls=proxy.tls))


def test_a_table_plays_over_https(public):
    proxy, _, api = public
    gm = api.open_campaign()
    with gm.socket(proxy.url) as gms, api.join(gm.invite, "Ann").socket(proxy.url) as anns:
        anns.receive()
        gms.send({"do": "say", "text": "Howdy"})
        assert anns.until("Howdy")
    front = api.http.get("/")
    assert front.headers["Strict-Transport-Security"].startswith("max-age=")
    assert all(cookie.secure for cookie in api.http.cookies.jar)
    plain = httpx.get(f"http://127.0.0.1:{proxy.plain_port}/rules/toys", trust_env=False)
    assert plain.headers["Location"] == "https://localhost/rules/toys"


def test_large_files_pass_and_large_commands_do_not(public):
    api = public[2]
    padded = api.open_campaign().request("GET", "/export").content + b" " * 12_000_000
    assert api.http.post("/api/v1/campaigns/import", content=padded).status_code == 200
    assert api.http.post("/api/v1/join", content=padded).status_code == 413


def test_no_token_reaches_the_servers_logs(public):
    _, servers, api = public
    gm = api.open_campaign()
    for path in ("/seat/{}/x", "/watch/{}/", "/watch/{}/x", "/mistyped/{}"):
        assert api.http.get(path.format(gm.token)).is_client_error
    wait_until(lambda: "/mistyped/" in servers[0].output + servers[1].output, "the warning")
    assert gm.token[-26:] not in servers[0].output + servers[1].output


def test_no_token_reaches_the_proxys_logs_even_when_the_server_is_down(start):
    proxy = start(ShippedProxy(free_port()))
    with Api(proxy.url, tls=proxy.tls) as api:
        api.http.get(f"http://127.0.0.1:{proxy.plain_port}/join/not-for-logs")
        api.http.get("/seat/not-for-logs", headers={"Referer": f"{proxy.url}/watch/not-for-logs/"})
    wait_until(lambda: "GET 502" in proxy.logs, "the access log")
    assert "not-for-logs" not in proxy.logs


def test_processes_count_new_campaigns_together_by_an_address_that_cannot_be_faked(public):
    proxy = public[0]

    def open_from(address, claiming):
        line = httpx.HTTPTransport(verify=proxy.tls, local_address=address)
        with httpx.Client(transport=line, trust_env=False) as client:
            return client.post(
                f"https://127.0.0.1:{proxy.port}/api/v1/campaigns",
                json={"name": "One more", "rules": "none"},  # counted, and then quick to refuse
                headers={"X-Forwarded-For": f"192.0.2.{claiming}"},
            ).status_code

    # nginx deals them out in turn, so neither process alone sees enough to refuse. The count
    # starts again on the minute, which may spoil an attempt, so each has its own address.
    most = limits.NEW_CAMPAIGNS.per_minute
    attempts = ([open_from(f"127.0.0.{n}", k) for k in range(most + 1)] for n in range(2, 7))
    statuses = next(statuses for statuses in attempts if 429 in statuses)
    assert statuses.index(429) == most
    assert open_from("127.0.0.9", 1) != 429


@pytest.mark.parametrize(
    ("peer", "header", "address"),
    [
        ("10.1.1.1", "192.0.2.1", "192.0.2.1"),
        ("10.1.1.1", "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        ("::ffff:10.1.1.1", "2001:db8::1", "2001:db8::1"),
        ("10.1.1.1", "nonsense", "10.1.1.1"),
        ("192.0.2.1", "192.0.2.66", "192.0.2.1"),
    ],
)
def test_only_a_trusted_proxys_own_word_is_believed(peer, header, address):
    assert real_address(peer, header, read_networks("127.0.0.1, 10.0.0.0/8")) == address


def test_one_ipv6_network_is_one_address(settings, monkeypatch):
    settings.PHUDGE_RATE_LIMITS = True
    monkeypatch.setattr(limits, "MINUTE", 10**12)
    for host in range(limits.NEW_CAMPAIGNS.per_minute):
        limits.admit_new_campaign(f"2001:db8:0:1::{host}", "")
    with pytest.raises(limits.TooOften):
        limits.admit_new_campaign("2001:db8:0:1:1::", "")
    limits.admit_new_campaign("2001:db8:0:2::", "")


def test_djangos_deployment_check_is_clean_behind_https(tmp_path):
    env = {"PHUDGE_PUBLIC_URL": "https://table.test"}
    result = manage(tmp_path, "check", "--deploy", "--fail-level=WARNING", env=env)
    assert result.returncode == 0, result.stderr
    assert "no issues" in result.stdout
