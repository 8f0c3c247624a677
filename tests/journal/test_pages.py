"""Writing, sharing, searching and deleting pages."""

import json

from combat import models
from combat.table.journal import commands, pictures, writing
from tests.support.journal import add_picture, all_it_gets, autosave, pages, picture_address, texts
from tests.support.party import Tab, refusal, story


def test_a_page_is_its_writers_alone_or_for_chosen_seats_or_for_all(party):
    gm, ann, bob, tv = party.gm, party.ann, party.bob, party.add_seat("TV", "spectator")
    assert [pages(seat) for seat in (gm, ann)] == [{}, {}]
    log = story(gm)
    gm.do("write", id="plot", title="Zebra", text="Quagga")
    ann.do("write", id="diary", title="Yak", text="Gnu")
    gm.do("write", id="letter", title="Okapi", text="Tapir", to=[ann.id], folder="Treason")
    gm.do("write", id="poster", title="Wanted", text="Bart", to="all")
    assert [list(pages(seat)) for seat in (gm, ann, bob, tv)] == [
        ["plot", "letter", "poster"],
        ["diary", "letter", "poster"],
        ["poster"],
        ["poster"],
    ]
    secrets = {"Zebra", "Quagga", "Yak", "Gnu", "Okapi", "Tapir", "Treason"}
    anns = {"Yak", "Gnu", "Okapi", "Tapir"}
    for seat, known in ((gm, secrets - {"Yak", "Gnu"}), (ann, anns), (tv, set())):
        got = all_it_gets(seat, "plot", "diary", "letter")
        assert {word for word in secrets if word in got} == known
    assert story(gm) == log


def test_only_its_writer_replaces_a_page_unless_it_is_shared_for_writing(party):
    gm, ann, bob = party.gm, party.ann, party.bob
    page = {"id": "map", "title": "Map"}
    ann.do("write", **page, text="North", to=[gm.id, bob.id])
    for seat in (gm, bob):
        assert "not yours" in refusal(seat, "write", **page, text="South")
    ann.do("share_page", id="map", to=[bob.id], writable=True)
    bob.do("write", **page, text="South")
    assert (texts(ann), texts(bob), texts(gm)) == (["South"], ["South"], [])
    assert "Only a page's writer" in refusal(bob, "write", **page, text="South", to="all")
    assert "Only a page's writer" in refusal(bob, "share_page", id="map", to="all")
    assert "not yours" in refusal(bob, "delete_page", id="map")
    assert "not yours" in refusal(gm, "write", **page, text="West")
    ann.do("write", **page, text="East")
    assert texts(bob) == []
    assert "spectator" in refusal(party.add_seat("TV", "spectator"), "write", title="A", text="")


def test_a_version_is_stale_only_once_that_page_has_changed(party):
    gm, page = party.gm, {"id": "plan", "title": "Plan"}
    seen = gm.do("write", **page, text="One")["version"]
    party.ann.do("say", text="Howdy")
    first = gm.do("write", **page, text="Two", version=seen, key="k")
    assert gm.do("write", **page, text="Two", version=seen, key="k") == first
    assert "has changed" in refusal(gm, "write", **page, text="Three", version=seen)
    autosave(gm, "plan", "Two", "Two!")
    assert "has changed" in refusal(gm, "write", **page, text="Four", version=first["version"])
    assert texts(gm) == ["Two!"]


def test_undo_passes_over_the_journal(party):
    party.gm.do("write", id="poster", title="Wanted", text="Bart")
    party.gm.do("show_page", id="poster", to="all")
    party.gm.do("undo")
    assert ("rat" in party.gm.view()["combatants"], texts(party.ann)) == (False, ["Bart"])


SEARCHES = [
    ("", "abc"),
    ("SENOR", "a"),
    ("cafe señor", "a"),
    ("cafe\u0301", "a"),
    ("strasse", "b"),
    ("ПРИВЕТ", "b"),
    ("soren lodz", "b"),
    ("100%", "c"),
    ("%", "c"),
    ("_", ""),
    ("\\", ""),
    ("o'hara", "c"),
    ("senor\x00strasse", ""),
    ("secret", ""),
]


def test_search_minds_neither_case_nor_accents(party):
    party.gm.do("write", id="a", title="Señor Vega", text="At the CAFÉ", to="all")
    party.gm.do("write", id="b", title="Straße", text="привет, Søren of Łódź", to="all")
    party.ann.do("write", id="c", title="O’Hara", text="100% sure")
    party.gm.do("write", id="d", title="Secret", text="Señor")
    assert [(query, "".join(pages(party.ann, query))) for query, _ in SEARCHES] == SEARCHES


def test_players_are_offered_their_own_notes_and_a_page_that_they_share(party):
    ann, bob = party.ann, party.bob
    offered = Tab.of(ann).read("dialog/journal")
    assert ("My notes" in offered, "Party notes" in offered, pages(ann)) == (True, True, {})
    assert autosave(bob, f"_notes-{ann.id}", "", "Mine now").status_code == 400
    autosave(ann, f"_notes-{ann.id}", "", "I shot him")
    autosave(ann, "_party", "", "Buy rope")
    autosave(bob, "_party", "", "\nFind Bart")
    assert (texts(ann)[0], texts(bob)) == ("I shot him", ["Buy rope\nFind Bart"])
    assert "not yours" in refusal(party.gm, "delete_page", id="_party")


def test_a_deleted_page_is_brought_back_as_it_was(party, monkeypatch):
    gm, ann = party.gm, party.ann
    ann.do("write", id="map", title="Map", text="North", to="all", writable=True)
    gm.do("delete_page", id="map")
    assert (pages(ann), pages(ann, "north")) == ({}, {})
    assert "has been deleted" in autosave(party.bob, "map", "North", "South").text
    assert "Bring back Map" in Tab.of(ann).read("dialog/journal-deleted")
    assert "Map" not in Tab.of(party.bob).read("dialog/journal-deleted")
    ann.do("restore_page", id="map")
    assert texts(party.bob) == ["North"]
    monkeypatch.setattr(commands, "MOST_DELETED", 1)
    ann.do("write", id="new", title="New", text="")
    for page in ("map", "new"):
        ann.do("delete_page", id=page)
    assert "no such page" in refusal(ann, "restore_page", id="map")
    ann.do("restore_page", id="new")


def test_the_limits_are_reached_and_then_refused_in_words(party, monkeypatch):
    gm, longest = party.gm, "🐍" * 20_000
    escaped = json.dumps({"do": "write", "id": "a", "title": "Snakes", "text": longest})
    assert gm.request("POST", "/commands", content=escaped).is_success
    assert autosave(gm, "a", longest, longest[1:] + "!").is_success
    assert "20000 characters" in refusal(gm, "write", title="A", text="x" * 20_001)
    assert "over 20,000" in autosave(gm, "a", "", "More").text
    assert "500 links" in refusal(gm, "write", title="A", text="[[a]]" * 501)
    assert "100 kB" in refusal(gm, "say", text="write", to="x" * 150_000)
    assert "“all”, or a list" in refusal(gm, "write", title="A", text="", to="everyone")
    assert "Nobody has the seat" in refusal(gm, "write", title="A", text="", to=["Ann"])
    monkeypatch.setattr(writing, "MOST_PAGES", 1)
    assert "at most 1 pages" in refusal(gm, "write", title="B", text="")
    gm.do("write", id="a", title="Snakes", text="Gone")
    gm.do("pin", text="A full journal stops no pin")
    assert texts(gm) == ["Gone"]


def test_a_picture_is_served_only_while_a_page_that_the_seat_reads_shows_it(party):
    gm, ann, bob = party.gm, party.ann, party.bob
    ann.do("write", id="diary", title="Diary", text="")
    markup = add_picture(ann, "diary")

    def served(page):
        address = picture_address(page, markup)
        return [seat for seat in (gm, ann, bob) if Tab.of(seat).get(address).is_success]

    ann.do("write", id="diary", title="Diary", text=markup, to=[bob.id])
    assert served("diary") == [ann, bob]
    for seat, page in ((gm, "guessed"), (bob, "pasted")):
        seat.do("write", id=page, title="Copy", text=markup)
    assert (served("guessed"), served("pasted")) == ([], [bob])
    ann.do("write", id="diary", title="Diary", text="No picture", to="all")
    assert served("diary") == []


def test_pictures_that_no_page_shows_make_room(party, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURES", 2)
    gm = party.gm
    gm.do("write", id="a", title="A", text="")
    first, _ = add_picture(gm, "a"), add_picture(gm, "a")
    gm.do("write", id="a", title="A", text=first)
    gm.do("write", id="a", title="A", text=first + add_picture(gm, "a"))
    assert Tab.of(gm).read("dialog/journal-page?page=a").count("<img") == 2
    webp = bytes(models.PagePicture.objects.first().webp)
    refused = Tab.of(gm).post("journal/add-picture?page=a", files={"picture": webp})
    assert "at most 2 pictures" in refused.text


def test_the_second_clue_does_not_erase_the_wanted_poster(party):
    for text in ("Wanted: Bart\n$200", "A bloody glove", "Wanted: Bart\n$200", ""):
        party.gm.do("pin", text=text)
    kept = [(page["title"], page["text"]) for page in pages(party.ann).values()]
    assert kept == [("Wanted: Bart", "Wanted: Bart\n$200"), ("A bloody glove", "A bloody glove")]


def test_a_long_journal_is_listed_by_folder_and_a_few_pages_at_a_time(party):
    models.Page.objects.bulk_create(
        models.Page(campaign_id=party.id, slug=f"p{n}", title="P", writer=party.gm.id, folder="Act")
        for n in range(60)
    )
    queries = ("", "?folder=Act", "?folder=Act&shown=200")
    listed = [Tab.of(party.gm).read(f"dialog/journal{query}") for query in queries]
    assert [page.count('id="leaf-') for page in listed] == [0, 50, 60]
    assert ("60 pages" in listed[0], "More pages" in listed[1]) == (True, True)
