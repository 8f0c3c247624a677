"""The webhook, against a stand-in on loopback: the only host that these tests allow."""

import contextlib
import json
import queue
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import certifi
import pytest
import trustme

from combat.live import outbound, webhook
from phudge_site import __version__
from tests.support.client import Api
from tests.support.party import Party, Tab, refusal
from tests.support.servers import PATIENCE, Server, free_port, wait_until

HANG_UP = (None, {}, "")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.posts.append(body | {"path": self.path, "agent": self.headers["User-Agent"]})
        discord.answering.wait(PATIENCE)
        status, headers, text = self.usual(body) if discord.script.empty() else discord.script.get()
        if status is None:
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def usual(self, body):
        """A forum wants one of a thread's name and id, and any other channel takes no name."""
        is_named, has_id = "thread_name" in body, "thread_id=" in self.path
        if self.server.is_forum and is_named == has_id:
            return 400, {}, json.dumps({"code": 220002 if is_named else 220001})
        if is_named and not self.server.is_forum:
            return 400, {}, '{"code": 220003}'
        if "wait=true" not in self.path:
            return 204, {}, ""
        return 200, {}, '{"id": "9", "channel_id": "1234567890123456789"}'

    def log_message(self, *_):
        pass


def settle():
    wait_until(lambda: not webhook._unsent, "the webhook's thread to finish")


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(webhook, "time", SimpleNamespace(sleep=waits.append))
    return waits


@contextlib.contextmanager
def stand_in(settings, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.posts, server.script, server.answering = [], queue.Queue(), threading.Event()
        server.host = f"127.0.0.1:{server.server_port}"
        scheme = "https" if tls else "http"
        server.url = f"{scheme}://{server.host}/api/webhooks/{time.monotonic_ns()}/token"
        server.is_forum = False
        server.answering.set()
        settings.PHUDGE_WEBHOOK_HOSTS = [server.host]
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.answering.set()
            settle()
            server.shutdown()


@pytest.fixture
def discord(settings, waits):
    with stand_in(settings) as server:
        yield server


def hook_up(party, discord):
    party.gm.do("set_webhook", url=discord.url)
    settle()


def said(discord):
    settle()
    return [post["content"] for post in discord.posts]


def test_it_says_whose_turn_it_is_once_and_only_what_is_public(either, discord):
    either.gm.do("add", sheet={"id": "lurker", "name": "Lurker", "side": "foes"}, hidden=True)
    hook_up(either, discord)
    for who in ("lurker", "rat", "ace"):
        round_ = either.to_turn_of(who)["round"]
        settle()
    so_far = said(discord)
    assert so_far[-1] == f"Coffin Creek, round {round_}: Ace's turn"
    assert any(words.endswith("is acting") for words in so_far)
    assert "lurker" not in str(so_far).lower()
    either.ann.do("say", text="Thinking")
    either.gm.do("wound", who="bo", level="scratch")
    assert said(discord) == so_far


def test_it_says_once_that_a_side_is_down_and_nothing_of_a_hidden_foe(either, discord):
    either.gm.do("add", sheet={"id": "lurker", "name": "Lurker", "side": "foes"}, hidden=True)
    hook_up(either, discord)
    either.to_turn_of("ace")
    either.gm.do("wound", who="rat", level="dead")
    assert said(discord)[-1].endswith(": Ace's turn. Every foe in sight is down.")
    either.gm.do("wound", who="lurker", level="dead")
    either.gm.do("undo")
    either.gm.do("undo")
    assert str(said(discord)).count("is down") == 1


def test_it_says_whose_resistance_roll_is_waited_for(either, discord):
    hook_up(either, discord)
    either.gm.do("set_options", options={"own_resistance": True})
    way_out = {"trait": "Strength", "difficulty": "Good"}
    either.gm.do("add_condition", who="ace", name="Glued", shake_off=way_out)
    either.to_turn_of("ace")
    assert said(discord)[-1].endswith("Ace's turn. Ace must roll Strength to shake off Glued.")


def test_it_names_who_is_choosing_but_no_card(party, discord):
    hook_up(party, discord)
    party.deal_choices("ace", "bo")
    assert said(discord)[-1] == "Coffin Creek, round 1: Waiting for Ace and Bo to keep a card"


def test_a_name_mentions_nobody_and_formats_nothing(local, discord):
    party = Party(local, "toys", "@everyone <@&1> [a](b) **c**")
    hook_up(party, discord)
    (post,) = discord.posts
    assert post["allowed_mentions"] == {"parse": []}
    assert post["content"].startswith("@\u200beveryone \\<@\u200b&1\\> \\[a\\]\\(b\\) \\*\\*c")


def test_its_address_is_the_gms_secret_and_emptying_it_stops_the_messages(party, discord):
    hook_up(party, discord)
    assert "The last message arrived." in Tab.of(party.gm).read("dialog/settings")
    assert discord.url in Tab.of(party.gm).read("dialog/settings")
    assert discord.host not in Tab.of(party.ann).read() + str([party.ann.view(), party.ann.log()])
    party.gm.do("set_webhook", url="")
    party.to_turns()
    assert len(said(discord)) == 1


def test_a_slow_host_holds_up_no_command_and_gets_the_newest_news(party, discord):
    discord.answering.clear()
    party.gm.do("set_webhook", url=discord.url)
    wait_until(lambda: discord.posts, "the first message")
    party.to_turn_of("rat")
    party.to_turn_of("ace")
    assert len(discord.posts) == 1
    discord.answering.set()
    _, newest = said(discord)
    assert newest.endswith("Ace's turn")


def test_it_follows_no_redirect(party, discord):
    discord.script.put((307, {"Location": f"http://{discord.host}/elsewhere"}, ""))
    hook_up(party, discord)
    assert [post["path"].endswith("/token?wait=true") for post in discord.posts] == [True]
    assert "got a 307" in Tab.of(party.gm).read("dialog/settings")


def test_it_waits_as_long_as_a_429_asks_and_tries_again(party, discord, waits):
    discord.script.put((429, {"Retry-After": "65"}, '{"retry_after": 64.57}'))
    discord.script.put((429, {}, '{"retry_after": 2.5}'))
    hook_up(party, discord)
    assert waits == [65, 2.5]
    assert said(discord) == said(discord)[:1] * 3


def test_a_bad_gateway_or_a_dropped_line_is_tried_again_ever_more_slowly(party, discord, waits):
    for answer in [(502, {}, "<html>Bad Gateway</html>"), HANG_UP, (503, {}, "")]:
        discord.script.put(answer)
    hook_up(party, discord)
    assert waits == [2, 4, 8]
    assert said(discord) == said(discord)[:1] * 4
    assert "The last message arrived." in Tab.of(party.gm).read("dialog/settings")


def test_it_gives_up_on_one_message_and_starts_afresh_with_the_next(party, discord, waits):
    for _ in range(11):
        discord.script.put((502, {}, ""))
    hook_up(party, discord)
    assert len(discord.posts) == 10
    page = Tab.of(party.gm).read("dialog/settings")
    assert "got a 502" in page
    assert "trying again" not in page
    party.to_turns()
    assert len(said(discord)) >= 12
    assert waits == [2, 4, 8, 16, 32, 60, 60, 60, 60, 2]


def test_a_message_that_the_host_refuses_is_not_sent_again(party, discord):
    discord.script.put((400, {}, '{"code": 50006}'))
    hook_up(party, discord)
    assert len(discord.posts) == 1


def test_emptying_the_address_stops_the_tries(party, discord):
    discord.answering.clear()
    discord.script.put((502, {}, ""))
    party.gm.do("set_webhook", url=discord.url)
    wait_until(lambda: discord.posts, "the first try")
    party.gm.do("set_webhook", url="")
    discord.answering.set()
    assert len(said(discord)) == 1


def test_two_tables_with_one_webhook_are_both_heard(local, discord):
    discord.answering.clear()
    for name in ("One", "Two", "Three"):
        Party(local, "toys", name).gm.do("set_webhook", url=discord.url)
    discord.answering.set()
    assert {words.split()[0] for words in said(discord)} == {"One", "Two", "Three"}


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ("", "?wait=true"),
        ("?", "?wait=true"),
        ("?thread_id=7", "?thread_id=7&wait=true"),
        ("?wait=false&thread_id=7", "?thread_id=7&wait=true"),
    ],
)
def test_it_asks_discord_to_wait_and_says_what_it_is(party, discord, query, sent):
    party.gm.do("set_webhook", url=discord.url + query)
    settle()
    (post,) = discord.posts
    assert post["path"].endswith(f"/token{sent}")
    assert post["agent"] == f"DiscordBot (http://localhost, {__version__})"


def test_in_a_forum_it_opens_one_post_and_keeps_to_it_after_a_restart(start, discord):
    discord.is_forum = True
    server = start(Server(env={"PHUDGE_WEBHOOK_HOSTS": discord.host}))
    with Api(server.url) as api:
        party = Party(api, "toys")
        party.gm.do("set_webhook", url=discord.url)
        tab, thread = Tab.of(party.gm), "?thread_id=1234567890123456789"
        wait_until(lambda: thread in tab.read("dialog/settings"), "the post to be saved")
        server.restart()
        party.to_turns()
        wait_until(lambda: len(discord.posts) > 2, "a turn to be called")
        server.stop()
    _, opening, *later = discord.posts
    assert opening["thread_name"] == "Coffin Creek"
    assert all(thread in post["path"] and "thread_name" not in post for post in later)


def test_the_gm_is_told_what_to_do_about_a_deleted_thread(party, discord):
    discord.script.put((400, {}, '{"message": "Unknown Channel", "code": 10003}'))
    party.gm.do("set_webhook", url=f"{discord.url}?thread_id=7")
    settle()
    assert "take thread_id out" in Tab.of(party.gm).read("dialog/settings")


@pytest.mark.parametrize("trusted_by", ["certifi", "system", "nobody"])
def test_https_trusts_certifi_and_the_system_and_no_others(
    party, settings, tmp_path, monkeypatch, waits, trusted_by
):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    for store in ("certifi", "system"):
        root = authority if store == trusted_by else trustme.CA()
        root.cert_pem.write_to_path(tmp_path / store)
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "certifi"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system"))
    monkeypatch.setattr(outbound, "_tls", outbound._tls.__wrapped__)
    with stand_in(settings, tls) as discord:
        hook_up(party, discord)
    expected = "certificate is not trusted" if trusted_by == "nobody" else "message arrived"
    assert expected in Tab.of(party.gm).read("dialog/settings")
    assert not waits


def test_a_deleted_webhook_is_not_called_again_and_the_gm_is_told(party, discord):
    discord.script.put((404, {}, ""))
    hook_up(party, discord)
    party.to_turns()
    assert len(said(discord)) == 1
    assert "got a 404" in Tab.of(party.gm).read("dialog/settings")


def test_a_host_that_is_down_or_no_longer_allowed_stops_nothing(party, discord, settings):
    hook_up(party, discord)
    closed = f"127.0.0.1:{free_port()}"
    settings.PHUDGE_WEBHOOK_HOSTS = [closed]
    party.to_turns()
    assert len(said(discord)) == 1
    party.gm.do("set_webhook", url=f"http://{closed}/hook")
    settle()
    assert "was not sent" in Tab.of(party.gm).read("dialog/settings")


@pytest.mark.parametrize(
    "address",
    [
        "http://127.0.0.1:{other}/hook",
        "http://localhost:{port}/hook",
        "http://127.0.0.1:{port}@127.0.0.1:{other}/hook",
        "http://127.0.0.1:{port}\\@127.0.0.1:{other}/hook",
        "http://127.0.0.1:{port}/hook\r\nHost: 127.0.0.1:{other}",
        "ftp://127.0.0.1:{port}/hook",
        "127.0.0.1:{port}",
    ],
)
def test_an_address_that_the_owner_has_not_allowed_is_not_saved(party, discord, address):
    url = address.format(port=discord.server_port, other=free_port())
    assert refusal(party.gm, "set_webhook", url=url).startswith("Url: ")
    assert 'name="url" value=""' in Tab.of(party.gm).read("dialog/settings")


def test_it_names_the_holders_whom_a_declared_action_waits_for(party, discord):
    hook_up(party, discord)
    party.to_turn_of("ace")
    party.ann.do("hold", who="ace")
    if party.gm.view()["current"] != "rat":
        party.gm.do("give_turn", who="rat")
    party.gm.do("strike", who="rat", target="bo")
    assert said(discord)[-1].endswith(": Rat lunges at Bo. Waiting for Ace")


def test_it_says_nothing_of_a_scene_that_is_built_in_mid_fight(either, discord):
    either.to_turn_of("ace")
    hook_up(either, discord)
    settle()
    before = said(discord)
    either.prepare("The attic").do("add", sheet={"name": "Moth", "side": "foes"})
    assert said(discord) == before
    either.to_turn_of("bo")
    assert said(discord) != before
    assert not any(word in str(said(discord)) for word in ("attic", "Moth"))
