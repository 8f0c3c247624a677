"""Everything that one seat can get from a table, as raw text."""

import re

from combat.rules.playing_cards import DECK, card_name, short_name
from combat.screens.games import SCREENS
from combat.screens.shared.dialogs import DIALOGS
from combat.web.dialogs import VIEWS
from tests.support.client import Seat
from tests.support.party import Tab
from tests.support.screens import parts_in

BLOWS = {
    "deadlands": {"do": "strike"},
    "toys": {"do": "attack", "attack": "Bump"},
    "fudge": {"do": "attack"},
}


def dialogs(rules: str) -> list[str]:
    """The name of every dialog in the game."""
    return sorted({*VIEWS, *DIALOGS, *SCREENS[rules].dialogs})


def cards_in(text: str) -> set[str]:
    """By code, by name or by symbol."""
    quoted = set(re.findall(r'(?<=")\w{2,3}(?=")', text))
    return {c for c in DECK if c in quoted or card_name(c) in text or short_name(c) in text}


def _probes(rules: str, who: str) -> list[dict[str, object]]:
    return [
        {"do": "check", "who": who, "trait": "Strength", "difficulty": "Fair"},
        BLOWS[rules] | {"who": "bo", "target": who},
    ]


def _mistakes(who: str) -> list[dict[str, object]]:
    return [
        {"do": "keep", "who": who, "card": "nonsense"},
        {"do": "edit", "who": who, "sheet": {"attributes": 1}},
        {"do": "say", "text": f"/roll {who} Strength vs Nonsense"},
    ]


def everything(seat: Seat, invite: str, ids: list[str]) -> dict[str, str]:
    """By where it came from. `ids` are the combatants to ask about, seen or not."""
    got = everything_by_http(seat, invite, ids)
    with seat.socket() as socket:
        got["reconnect"] = socket.receive()
    return got


def everything_by_http(seat: Seat, invite: str, ids: list[str]) -> dict[str, str]:
    view = seat.view()
    is_spectator = view["you"]["role"] == "spectator"
    tab = Tab.watching(seat) if is_spectator else Tab.of(seat)
    got = {path or "page": tab.read(path) for path in ("", "poll", "earlier", "history")}
    for recap in re.findall(r'href="(recap/[^"]+)"', got["history"]):
        got |= {path: tab.read(path) for path in (recap, f"{recap}.md")}
    for path in ("export", "roster/cast.csv", *(f"character/export?who={who}" for who in ids)):
        got[path] = tab.get(path).text
    got["invite"] = Tab(seat.api, "/").get(f"/join/{invite}").text
    for name in dialogs(view["rules"]):
        is_about_one = tab.get(f"dialog/{name}?who=no-such-one").status_code not in {200, 403}
        for query in ("", *(f"?who={who}" for who in ids if is_about_one)):
            answer = tab.get(f"dialog/{name}{query}")
            assert answer.status_code < 500, name + query
            got[f"dialog {name}{query}"] = answer.text
            if answer.status_code == 403 and not query:
                break
    addresses = parts_in("".join(got.values()))
    addresses += [f"part/{name}?who={who}" for name in SCREENS[view["rules"]].parts for who in ids]
    for address in addresses:  # it grows, since parts hold further parts
        if address not in got:
            got[address] = tab.get(address).text
            addresses += parts_in(got[address])
    for path in ("", "/log", "/journal", "/export"):
        got[f"api {path}"] = seat.request("GET", path).text
    for who in ids:
        for probe in _probes(view["rules"], who):
            got[f"preview {probe}"] = tab.post("preview", json=probe).text
            got[f"odds {probe}"] = seat.request("POST", "/odds", json=probe).text
        for mistake in _mistakes(who):
            refused = seat.send(mistake)
            assert refused.is_client_error, refused.text
            got[f"error {mistake}"] = refused.text
    return got
