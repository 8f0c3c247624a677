"""Taking a seat, keeping it, losing it and getting it back."""

import re
from dataclasses import replace

import pytest

from combat.rules.games import GAMES
from tests.support.party import Party, Tab, refusal, token_in


@pytest.fixture
def browser(local):
    with local.new_browser() as browser:
        yield browser


def seated_as(response):
    assert response.status_code == 200, response.text
    return re.search(r'<body class="table (\w+)', response.text)[1]


def knock(browser, party, seat):
    return browser.post(f"/join/{party.gm.invite}/knock", data={"seat": seat.id})


def knocks(party):
    return re.findall(r'id="knock-(\d+)"', Tab.of(party.gm).read())


def test_one_form_opens_a_campaign_whose_seat_lasts_for_months(browser, rules):
    table = browser.post("/", data={"name": "Creek", "rules": rules})
    assert seated_as(table) == "gm"
    cookie = next(c for c in table.headers.get_list("Set-Cookie") if "phudge_seat" in c)
    assert int(re.search(r"Max-Age=(\d+)", cookie)[1]) > 180 * 86_400
    assert "HttpOnly" in cookie
    assert f'href="{table.url.path}"' in browser.get("/").text


def test_the_invite_warns_when_it_works_on_this_computer_alone(party, settings):
    assert "only works on this computer" in Tab.of(party.gm).read("dialog/invite")
    settings.PHUDGE_LAN_URL = "http://table.test:8000"
    invite = Tab.of(party.gm).read("dialog/invite")
    assert f"http://table.test:8000/join/{party.gm.invite}" in invite
    assert "only works on this computer" not in invite


def test_a_name_and_a_tap_give_a_seat_with_a_character(either, browser):
    hero = GAMES[either.rules].ready_made[0].name
    form = {"name": "Cy", "character": f"ready:{hero}"}
    assert seated_as(browser.post(f"/join/{either.gm.invite}", data=form)) == "player"
    browser.post(f"/join/{either.gm.invite}", data=form | {"name": "Cy again"})
    view = either.gm.view()
    *_, newest = view["combatants"].values()
    assert [seat["name"] for seat in view["seats"][1:]] == ["Ann", "Bob", "Cy"]
    assert (newest["name"], newest["seat"]) == (hero, view["seats"][-1]["id"])


@pytest.mark.parametrize("choice", ["claim:ace", "claim:rat", "ready:Bandit", "ready:", "claim:"])
def test_a_newcomer_gets_a_seat_but_no_character_that_is_not_free(party, browser, choice):
    before = party.gm.view()["combatants"]
    table = browser.post(f"/join/{party.gm.invite}", data={"name": "Cy", "character": choice})
    assert "You need a character" in table.text
    assert party.gm.view()["combatants"] == before


def test_a_name_that_is_taken_is_refused_and_the_way_back_is_offered(party, browser):
    page = browser.post(f"/join/{party.gm.invite}", data={"name": " ANN "})
    assert page.status_code == 409
    assert "already called" in page.text
    assert "I am Ann" in page.text


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_link_preview_takes_no_seat(party, browser, method):
    before = party.gm.view()
    for link in (f"/join/{party.gm.invite}", f"/seat/{party.ann.token}"):
        assert browser.request(method, link).status_code == 200
    assert browser.get(f"/t/{party.id}/").status_code == 401
    assert party.gm.view() == before


def test_a_private_link_gives_another_device_the_same_seat_hand_and_wounds(party, browser):
    party.gm.do("wound", who="ace", level="scratch")
    hand = party.deal_choices("ace")["combatants"]["ace"]["hand"]
    page = browser.post(Tab.of(party.ann).link_to(party.ann.id)).text
    assert set(re.findall(r'data-card="(\w+)"', page)) == set(hand)
    assert 'aria-label="Scratch: 1 of' in page.partition('id="own-ace"')[2]


def test_a_gm_who_opens_a_players_link_is_warned_before_leaving_their_own_seat(party, browser):
    browser.post(f"/seat/{party.gm.token}")
    assert "Stay as Marshal" in browser.get(f"/seat/{party.ann.token}").text
    assert seated_as(browser.get(f"/t/{party.id}/")) == "gm"


def test_one_browser_is_gm_of_one_campaign_and_a_player_in_another(either, browser):
    own = browser.post("/", data={"name": "Mine", "rules": either.rules}).url.path
    browser.post(f"/join/{either.gm.invite}", data={"name": "Cy"})
    tables = (own, f"/t/{either.id}/")
    assert [seated_as(browser.get(table)) for table in tables] == ["gm", "player"]
    answers = [browser.post(f"{table}command", json={"do": "open_session"}) for table in tables]
    assert ['data-ok="true"' in answer.text for answer in answers] == [True, False]
    assert all(f'href="{table}"' in browser.get("/").text for table in tables)


def test_someone_without_their_cookie_knocks_and_the_gm_lets_them_in_once(local, party, browser):
    waiting = knock(browser, party, party.ann)
    number = re.search(r"your number is <b>(\d+)", waiting.text)[1]
    assert f"with the number {number}" in Tab.of(party.gm).read()
    assert "asks to come back" not in Tab.of(party.bob).read()
    assert browser.get(f"/t/{party.id}/").status_code == 401
    Tab.of(party.gm).manage("let-in", knock=knocks(party)[0])
    with local.new_browser() as other:
        assert "has not let you in" in other.get(waiting.url).text
        other.cookies.update(browser.cookies)
        assert 'id="own-ace"' in browser.get(waiting.url).text
        assert "has not let you in" in other.get(waiting.url).text


def test_of_two_who_knock_for_one_seat_only_the_chosen_gets_in(local, party, browser):
    with local.new_browser() as other:
        wait = knock(browser, party, party.ann).url
        knock(other, party, party.ann)
        first, second = knocks(party)
        Tab.of(party.gm).manage("turn-away", knock=first)
        Tab.of(party.gm).manage("let-in", knock=second)
        assert "has not let you in" in browser.get(wait).text
        assert seated_as(other.get(wait)) == "player"


def test_knocking_again_from_one_browser_leaves_one_knock_that_works(party, browser):
    for _ in range(2):
        wait = knock(browser, party, party.ann).url
    (only,) = knocks(party)
    Tab.of(party.gm).manage("let-in", knock=only)
    assert seated_as(browser.get(wait)) == "player"


def test_nobody_can_knock_for_the_gms_seat(party, browser):
    assert knock(browser, party, party.gm).status_code == 409
    assert knocks(party) == []


def test_another_campaigns_gm_cannot_answer_a_knock(local, party, browser):
    wait = knock(browser, party, party.ann).url
    answer = Tab.of(Party(local).gm).post("manage/let-in", data={"knock": knocks(party)[0]})
    assert answer.status_code == 409
    assert "Waiting for" in browser.get(wait).text


def test_a_reissued_link_stops_the_old_one_and_keeps_the_characters(party):
    gm = Tab.of(party.gm)
    gm.manage("reissue", seat=party.ann.id)
    assert party.ann.request("GET").status_code == 401
    ann = replace(party.ann, token=token_in(gm.link_to(party.ann.id)))
    ann.do("edit", who="ace", sheet={"notes": "Still mine"})


def test_a_gm_who_reissues_their_own_link_stays_seated(party, browser):
    browser.post(f"/seat/{party.gm.token}")
    browser.post(f"/t/{party.id}/manage/reissue", data={"seat": party.gm.id})
    assert party.gm.request("GET").status_code == 401
    assert seated_as(browser.get(f"/t/{party.id}/")) == "gm"


def test_a_removed_players_turn_passes_to_the_gm_and_their_name_is_free(either):
    either.to_turn_of("ace")
    Tab.of(either.gm).manage("remove", seat=either.ann.id)
    view = either.gm.view()
    assert (view["current"], view["combatants"]["ace"]["seat"]) == ("ace", None)
    either.api.join(either.gm.invite, "Ann").do("claim", who="ace")


def test_a_renewed_invite_stops_the_old_one_and_unseats_nobody(party, browser):
    knock(browser, party, party.ann)
    Tab.of(party.gm).manage("renew-invite")
    assert browser.get(f"/join/{party.gm.invite}").status_code == 403
    assert knocks(party) == []
    link = re.search(r'id="invite-link" value="(.+?)"', Tab.of(party.gm).read("dialog/invite"))[1]
    party.api.join(link, "Cy")
    party.ann.do("say", text="Still here")


def test_an_invite_is_no_seat_and_a_seat_is_no_invite(party, browser):
    assert browser.post(f"/seat/{party.gm.invite}").status_code == 401
    assert browser.post(f"/join/{party.ann.token}", data={"name": "Cy"}).status_code == 403


def test_a_second_gm_runs_the_table_but_the_last_one_cannot_be_removed(either):
    second = either.add_seat("Cy", "gm")
    second.do("wound", who="rat", level="scratch")
    Tab.of(second).manage("remove", seat=either.gm.id)
    assert Tab.of(second).post("manage/remove", data={"seat": second.id}).status_code == 409


def test_a_spectators_link_needs_no_cookie_and_replaces_none(either, browser):
    tv = either.add_seat("TV", "spectator")
    browser.post(f"/seat/{either.gm.token}")
    page = browser.get(f"/seat/{tv.token}")
    assert seated_as(page) == "spectator"
    assert "data-command" not in page.text
    assert '<body class="table spectator overlay"' in browser.get(f"{page.url}?overlay").text
    assert seated_as(browser.get(f"/t/{either.id}/")) == "gm"
    assert "only watch" in refusal(tv, "say", text="/roll")


def test_only_a_spectators_token_works_in_an_address(party):
    assert Tab.watching(party.gm).get().status_code == 401


def test_someone_who_returns_is_told_what_they_missed_and_may_see(either):
    either.ann.do("say", text="Good night")
    either.bob.do("say", text="I take the gold")
    either.bob.do("say", text="And the map", to=either.gm.id)
    ann = Tab.of(either.ann)
    missed = ann.read("dialog/" + re.search(r'"(?:dialog/)?(missed\?[^"]+)"', ann.read())[1])
    assert ["take the gold" in missed, "Good night" in missed, "map" in missed] == [1, 0, 0]
    ann.read(f"poll?version={either.ann.view()['version']}")
    assert 'id="missed"' not in ann.read()


def test_a_form_without_its_csrf_token_is_refused(party, browser):
    browser.post(f"/seat/{party.gm.token}")
    del browser.headers["X-CSRFToken"]
    assert browser.post(f"/t/{party.id}/command", json={"do": "start"}).status_code == 403
    assert party.gm.view()["phase"] == "idle"
