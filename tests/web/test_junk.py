"""No input gives a 500."""

import logging

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from combat.rules.games import GAMES
from combat.table.commands.admin_commands import ADMIN_COMMANDS
from combat.table.journal.commands import JOURNAL_COMMANDS
from tests.support.party import Tab
from tests.support.wiretap import dialogs

JUNK = st.recursive(
    st.sampled_from([None, True, 0, -1, 10**30, 1e308, 0.5, "", " ", "\x00", "٣", "x" * 300]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["name", "skills", "do", "id", ""]), inner, max_size=2)
    ),
    max_leaves=3,
)
LIKELY = {
    **dict.fromkeys(("who", "target"), st.sampled_from(["ace", "bo", "rat"])),
    **dict.fromkeys(("targets", "combatants"), st.just(["rat"])),
    **dict.fromkeys(("difficulty", "trait", "name", "text"), st.just("Fair")),
    "level": st.just("scratch"),
}
EXTRAS = ("key", "version", "beast", "scene")


@st.composite
def commands(draw, rules):
    """A command that is right but for one field, since the first fault hides the rest."""
    # A webhook's address is left to its own tests, which keep it on loopback.
    shapes = {**GAMES[rules].command_named, **ADMIN_COMMANDS, **JOURNAL_COMMANDS}
    do = draw(st.sampled_from(sorted(set(shapes) - {"set_webhook"})))
    fields = shapes[do].model_fields
    command = {name: draw(LIKELY[name]) for name in fields if name in LIKELY}
    return {"do": do, **command, draw(st.sampled_from([*fields, *fields, *EXTRAS])): draw(JUNK)}


@pytest.fixture(autouse=True)
def _quiet(caplog):
    caplog.set_level(logging.ERROR, "django.request")


def test_a_command_with_junk_in_it_is_done_or_refused(either):
    either.to_turn_of("ace")

    @settings(max_examples=200, suppress_health_check=list(HealthCheck))
    @given(commands(either.rules))
    def send(command):
        assert Tab.of(either.gm).post("preview", json=command).status_code == 200
        assert either.gm.send(command).status_code < 500

    send()
    assert Tab.of(either.ann).get().status_code == 200


@pytest.mark.parametrize(
    "query", ["", "who=nobody", "who=%00", "who=rat&trait=%00&difficulty=&since=x&scene=%22"]
)
def test_a_dialog_asked_for_with_junk_is_shown_or_refused(either, query):
    inside = either.prepare()
    tabs = [Tab.of(either.gm), Tab.of(either.ann), *([] if query else [Tab.of(inside)])]
    failed = [
        name
        for name in [*dialogs(either.rules), "unknown"]
        for tab in tabs
        if tab.get(f"dialog/{name}?{query}").status_code >= 500
    ]
    assert failed == []


@pytest.mark.parametrize(
    "junk", ["", "\x00", "٣", "9" * 40, "x" * 5000], ids=lambda junk: ascii(junk[:4])
)
def test_a_form_with_junk_in_it_is_refused(party, junk):
    gm, stranger = Tab.of(party.gm), Tab(party.api, "/")
    form = dict.fromkeys(("seat", "knock", "rules", "character"), junk)
    posts = [gm.post(f"manage/{do}", data=form) for do in ("remove", "reissue", "let-in", "rename")]
    invite = f"/join/{party.gm.invite}"
    posts += [stranger.post(path, data=form) for path in ("/", invite, f"{invite}/knock")]
    posts.append(gm.post("command", content=junk))
    assert [post.url.path for post in posts if not post.is_client_error] == []


@pytest.mark.parametrize("cookie", ["phudge_seat_=", "phudge_seat_x=a-b-c", 'phudge_seat_{id}="'])
def test_a_broken_cookie_is_as_good_as_none(party, cookie):
    tab = Tab(party.api, f"/t/{party.id}/", cookie.format(id=party.id))
    assert [tab.get(path).status_code for path in ("/", "")] == [200, 401]
