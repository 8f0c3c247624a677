import re
from itertools import pairwise

from combat import models
from combat.table.journal.history import MOST_LARGEST, MOST_LATEST
from tests.support.journal import add_picture, all_it_gets, autosave, picture_address, texts
from tests.support.party import Tab, refusal


def kept():
    return list(models.Erasure.objects.order_by("id").values_list("text", "words"))


def latest():
    return models.Erasure.objects.latest("id").id


def test_a_co_writers_erasure_is_brought_back_with_its_picture_and_so_can_that_be(party):
    ann, bob = party.ann, party.bob
    autosave(ann, "_party", "", "Rope")
    text = f"Rope for [[Rat]] {(picture := add_picture(ann, '_party'))}"
    autosave(ann, "_party", "Rope", text)
    assert "History" not in Tab.of(ann).read("dialog/journal-page?page=_party")
    autosave(bob, "_party", text, "Mine now")
    assert "History" in Tab.of(ann).read("dialog/journal-page?page=_party")
    earlier = Tab.of(ann).read("dialog/journal-earlier?page=_party")
    assert re.search(r"Before Bob erased \d words.*Rope for.*Rat", earlier, re.DOTALL)
    assert "<img" not in earlier  # it is served only while it is on the page
    ann.do("restore_text", id="_party", erasure=latest())
    assert texts(bob) == [text]
    assert Tab.of(bob).get(picture_address("_party", picture)).is_success
    bob.do("restore_text", id="_party", erasure=latest())
    assert texts(ann) == ["Mine now"]


def test_typing_keeps_nothing_and_erasing_by_degrees_keeps_the_whole(party):
    steps = ["", "Ro", "Rope, oi", "Rope, oil and hooks", "Rope, oil and", "Rope", ""]
    for base, text in pairwise(steps):
        autosave(party.ann, "_party", base, text)
    assert kept() == [("Rope, oil and hooks", 4)]


def test_small_erasures_never_push_out_a_large_one(party):
    party.ann.do("write", id="_party", title="Notes", text="A long and precious tale")
    for number in range(15):
        party.bob.do("write", id="_party", title="Notes", text=f"typo{number}x")
    assert len(kept()) == MOST_LATEST + MOST_LARGEST
    assert (kept()[0], kept()[-1]) == (("A long and precious tale", 5), ("typo13x", 1))


def test_it_is_for_writers_and_only_from_when_the_page_was_theirs_to_read(party):
    gm, ann, page = party.gm, party.ann, {"id": "plot", "title": "Plot"}
    gm.do("write", **page, text="The mayor did it")
    gm.do("write", **page, text="Whodunnit", to=[ann.id], writable=True)
    secret = latest()
    gm.do("write", **page, text="Who?", to=[ann.id], writable=True)
    asked = Tab.of(ann).read(f"dialog/journal-earlier?page=plot&erasure={secret}")
    assert ("Whodunnit" in asked, "mayor" in asked, "Older" in asked) == (True, False, False)
    assert "no longer kept" in refusal(ann, "restore_text", id="plot", erasure=secret)
    gm.do("share_page", id="plot", to="all")
    for seat in (ann, party.bob):
        assert "Whodunnit" not in all_it_gets(seat, "plot")
        assert "not yours" in refusal(seat, "restore_text", id="plot", erasure=latest())
    gm.do("restore_text", id="plot", erasure=secret)
    assert texts(ann) == ["The mayor did it"]
