"""The webhook, against a stand-in on loopback: the only host that these tests allow."""

import json
import queue
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from combat.live import webhook
from tests.support.party import Party, Tab, refusal
from tests.support.servers import PATIENCE, free_port, wait_until


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.posts.append(body | {"path": self.path})
        discord.answering.wait(PATIENCE)
        status, headers, text = (204, {}, "") if discord.script.empty() else discord.script.get()
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def settle():
    wait_until(lambda: not webhook._unsent, "the webhook's thread to finish")


@pytest.fixture
def discord(settings):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.script, server.answering = [], queue.Queue(), threading.Event()
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}/api/webhooks/{time.monotonic_ns()}/token"
        server.answering.set()
        settings.PHUDGE_WEBHOOK_HOSTS = [server.host]
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.answering.set()
        settle()
        server.shutdown()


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
    assert [post["path"].endswith("/token") for post in discord.posts] == [True]
    assert "got a 307" in Tab.of(party.gm).read("dialog/settings")


def test_it_waits_as_long_as_a_429_asks_and_tries_again(party, discord, monkeypatch):
    waits = []
    monkeypatch.setattr(webhook, "time", SimpleNamespace(sleep=waits.append))
    discord.script.put((429, {"Retry-After": "65"}, '{"retry_after": 64.57}'))
    discord.script.put((429, {}, '{"retry_after": 2.5}'))
    hook_up(party, discord)
    assert waits == [65, 2.5]
    assert said(discord) == said(discord)[:1] * 3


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
