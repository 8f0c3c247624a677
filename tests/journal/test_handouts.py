"""Showing a page."""

from tests.support.journal import all_it_gets, pages
from tests.support.party import Tab, refusal, story


def on_screen(tab):
    """The title of the handout that a page would show as it loads."""
    shown = tab.read("journal/handout").partition('tabindex="-1">')[2].partition("<")[0]
    assert ("data-shown-at" in tab.read()) == bool(shown)
    return shown


def test_a_handout_reaches_its_seats_alone_and_stays_in_their_journals(party):
    gm, ann, bob, tv = party.gm, party.ann, party.bob, party.add_seat("TV", "spectator")
    tabs, other_gm = (Tab.of(ann), Tab.of(bob), Tab.watching(tv)), party.add_seat("Cy", "gm")
    for name in ("Poster", "Letter", "Map"):
        gm.do("write", id=name.lower(), title=name, text="", folder="Red herrings")
    gm.do("show_page", id="letter", to=[ann.id])
    assert [on_screen(tab) for tab in tabs] == ["Letter", "", ""]
    assert story(ann)[-1].endswith("shows “Letter”")
    assert not any("Letter" in all_it_gets(seat, "letter") for seat in (bob, tv, other_gm))
    gm.do("show_page", id="map", to=[bob.id, tv.id])
    assert [on_screen(tab) for tab in tabs] == ["Letter", "Map", "Map"]
    gm.do("show_page", id="poster", to="all")
    assert [on_screen(tab) for tab in tabs] == ["Poster"] * 3
    gm.do("put_page_away", id="poster")
    assert [on_screen(tab) for tab in tabs] == [""] * 3
    assert {page["title"]: page["folder"] for page in pages(ann).values()} == {
        "Poster": "Handouts",
        "Letter": "Handouts",
    }


def test_closing_the_session_puts_a_handout_away(party):
    party.gm.do("open_session")
    party.gm.do("write", id="poster", title="Poster", text="")
    party.gm.do("show_page", id="poster", to="all")
    party.gm.do("close_session")
    assert on_screen(Tab.of(party.ann)) == ""
    party.gm.do("write", id="plans", title="Plans", text="")  # which reads the handouts again
    assert on_screen(Tab.of(party.ann)) == ""
    assert "poster" in pages(party.ann)


def test_a_handout_leaves_the_screen_of_whoever_may_no_longer_read_it(party):
    gm, tabs = party.gm, (Tab.of(party.ann), Tab.of(party.bob))
    gm.do("write", id="poster", title="Poster", text="")
    gm.do("show_page", id="poster", to="all")
    gm.do("share_page", id="poster", to=[party.bob.id])
    assert [on_screen(tab) for tab in tabs] == ["", "Poster"]
    gm.do("delete_page", id="poster")
    gm.do("restore_page", id="poster")
    assert [on_screen(tab) for tab in tabs] == ["", ""]


def test_only_the_gm_shows_and_never_past_a_writers_choice(party):
    gm, ann = party.gm, party.ann
    ann.do("write", id="diary", title="Diary", text="")
    assert "no such page" in refusal(gm, "show_page", id="diary", to="all")
    assert "Only the" in refusal(ann, "show_page", id="diary", to="all")
    assert "Only the" in refusal(ann, "put_page_away", id="diary")
    ann.do("share_page", id="diary", to=[gm.id])
    assert "has not shared" in refusal(gm, "show_page", id="diary", to=[party.bob.id])
    assert "Choose whom" in refusal(gm, "show_page", id="diary", to=[])
