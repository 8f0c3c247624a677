import html
import re

import pytest
from django.db import connection
from markdown_it import MarkdownIt

from combat.exchange.story import search, sessions
from combat.rules.chance import Script
from combat.rules.games import GAMES
from combat.table.commands import submission
from combat.table.storage import store


def linked(page, label):
    found = re.search(rf'href="\?(\w+)=(\d+)[^"]*">{label}<', page)
    return found and {found[1]: found[2]}


@pytest.mark.parametrize("rules", list(GAMES))
def test_a_recap_tells_each_seat_its_own_story_without_what_was_undone(rules, open_campaign):
    gm = open_campaign(rules)
    ann = gm.join("Ann")
    for name in ("Doc", "Mistake"):
        gm.add(name)
    gm.add("Lurker", "foes", hidden=True)
    gm.do("open_session")
    gm.do("start", combatants=["doc", "lurker"])
    gm.do("wound", who="mistake", level="dead")
    gm.do("undo")
    gm.do("say", text="Pizza is here")
    gm.do("wound", who="lurker", level="dead")
    gm.do("wound", who="doc", level="dead")
    gm.do("close_session")
    for path in ("recap/1", "recap/1.md"):
        told, whole = ann.get(path).text, gm.get(path).text
        assert "Doc is dead" in told
        assert "the fight is not yet over" in told
        assert "Lurker" in whole
        assert "Lurker" not in told
        assert not re.search("Mistake|Pizza", whole)


def test_play_outside_sessions_and_a_fight_across_two_have_recaps(gm):
    def recaps():
        return re.findall(r'href="recap/([^"]+)"', gm.get("history").text)

    gm.add("Doc")
    assert recaps() == []
    gm.do("start")
    assert recaps() == ["0"]
    for do in ("open_session", "close_session", "undo", "close_session"):
        gm.do(do)
    gm.do("wound", who="doc", level="hurt")
    for do in ("open_session", "undo", "open_session", "end_fight"):
        gm.do(do)
    assert recaps() == ["2", "after-1", "1", "0"]
    assert "Doc (Hurt) is wounded." in gm.get("recap/after-1.md").text
    second = gm.get("recap/2.md").text
    assert "## The fight goes on\n\nAfter 1 round, the fight is over." in second
    assert "Doc" not in second
    assert gm.get("recap/3").status_code == 404


def test_a_recap_tells_of_a_wound_that_was_overruled(gm):
    gm.add("Doc")
    gm.do("damage", targets=["doc"], level="Superb")
    gm.do("overrule", who="doc", level="none")
    assert "as the Marshal rules" in gm.get("recap/0.md").text


def test_a_recap_tells_who_won_an_opposed_roll(gm, monkeypatch):
    gm.add("Doc")
    gm.add("Bart", "foes")
    monkeypatch.setattr(submission, "_LUCK", Script(dice="0000 +++0"))
    gm.do("contest", who="doc", trait="Sneak", target="bart", against="Perception")
    assert "Doc's Sneak loses to Bart's Perception." in gm.get("recap/0.md").text


def test_sessions_are_found_without_reading_the_whole_log(gm):
    table, plans = store.current(gm.id), []

    def explain(execute, sql, parameters, *rest):
        plans.extend(
            connection.connection.execute(
                "EXPLAIN QUERY PLAN " + sql.replace("%s", "?"), parameters
            )
        )
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(explain):
        sessions.stretches(table)
    assert ["USING INDEX sessions" in plan[-1] for plan in plans] == [True]


@pytest.mark.parametrize(
    "name",
    [
        *("<img src=x> &amp; `code`", "[a](http://b.example) ![c](d)", "**bold** _it_ ~~no~~ \\"),
        *("# Title #", "1. First", "- item", "> quote | cell"),
    ],
)
def test_users_text_stays_text_in_a_recap(name, open_campaign):
    gm = open_campaign(name=name)
    gm.do("add", sheet={"name": name})
    gm.do("add_condition", who=next(iter(gm.view()["combatants"])), name=name)
    drawn = MarkdownIt().enable(["strikethrough", "table"]).render(gm.get("recap/0.md").text)
    assert set(re.findall(r"<(\w+)", drawn)) == {"h1", "p"}
    assert html.unescape(drawn).count(name) == 4
    assert "<img" not in gm.get("recap/0").text + gm.get("history", q=name).text


def test_the_log_is_paged_both_ways_with_nothing_lost_or_repeated(gm, monkeypatch):
    monkeypatch.setattr(search, "PAGE", 3)
    said = [f"word{number}" for number in range(7)]
    for text in said:
        gm.do("say", text=text)
    pages = [gm.get("history").text]
    while earlier := linked(pages[0], "Earlier"):
        pages.insert(0, gm.get("history", **earlier).text)
    assert (len(pages), re.findall(r"word\d", "".join(pages))) == (3, said)
    pages = pages[:1]
    while later := linked(pages[-1], "Later"):
        pages.append(gm.get("history", **later).text)
    assert re.findall(r"word\d", "".join(pages)) == said


def test_a_search_finds_only_what_that_seat_may_see(gm):
    ann, bob = gm.join("Ann"), gm.join("Bob")
    gm.add("Lurker", "foes", hidden=True)
    ann.do("say", text="José has the gold", to=bob.seat)

    def hits(seat, query):
        return seat.get("history", q=query).text.count('class="entry')

    assert [hits(seat, "lurker") for seat in (gm, ann)] == [1, 0]
    assert [hits(seat, "GOLD jose") for seat in (gm, ann, bob)] == [0, 1, 1]


def test_a_long_search_stops_and_offers_to_go_on(gm, monkeypatch):
    monkeypatch.setattr(search, "MOST_SEARCHED", 2)
    for text in ("a needle here", "hay", "hay"):
        gm.do("say", text=text)
    first = gm.get("history", q="needle").text
    assert "Nothing was found in this part" in first
    assert "a needle here" in gm.get("history", q="needle", **linked(first, "Earlier")).text
