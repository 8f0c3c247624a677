"""Pages in the campaign file, and as Markdown."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.journal import add_picture, autosave, pages, picture_address
from tests.support.party import Tab, token_in


def test_a_campaign_file_carries_every_page_that_its_gm_can_read(either):
    gm, ann = either.gm, either.ann
    gm.do("write", id="poster", title="Wanted", text="", folder="Act 1")
    picture = add_picture(gm, "poster")
    gm.do("write", id="poster", title="Wanted", text=f"[[Rat]] café {picture}")
    gm.do("show_page", id="poster", to=[ann.id])
    gm.do("write", id="old", title="Old", text="")
    gm.do("delete_page", id="old")
    autosave(ann, "_party", "", "Buy rope")
    ann.do("write", id="diary", title="Zebra", text="Quagga")
    ann.do("write", id="diary", title="Zebra", text=add_picture(ann, "diary", "red"))
    file = gm.request("GET", "/export")
    assert ("Zebra" in file.text, file.text.count('"webp"')) == (False, 1)

    new = either.api.import_campaign(file.json())
    assert new.request("GET", "/export").text == file.text
    new_ann = replace(new, token=token_in(Tab.of(new).link_to(ann.id)))
    assert (pages(new), list(pages(new_ann, "CAFE rat"))) == (pages(gm), ["poster"])
    assert picture_address("poster", picture) in Tab.of(new_ann).read("journal/handout")
    assert Tab.of(new_ann).get(picture_address("poster", picture)).content.startswith(b"RIFF")
    assert autosave(new_ann, "_party", "Buy rope", "Buy oil").is_success
    new.do("restore_page", id="old")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"id": "a"}, "journal[1].id: “a” is repeated"),
        ({"writer": "nobody"}, "journal[1].writer: no seat has"),
        ({"to": ["nobody"]}, "journal[1].to: no seat has"),
        ({"version": 10**6}, "journal[1].version: it is later"),
        ({"pictures": [{"id": "x", "webp": "AAAA"}]}, "journal[1].pictures[0].webp"),
    ],
)
def test_a_bad_page_is_refused_with_its_place(party, change, fault):
    for page in "ab":
        party.gm.do("write", id=page, title="A page", text="")
    file = party.gm.export()
    file["journal"][1] |= change
    assert fault in party.api.http.post("/api/v1/campaigns/import", json=file).json()["error"]


def test_pages_download_as_markdown_with_their_pictures(party):
    gm, tab = party.gm, Tab.of(party.ann)
    gm.do("write", id="plot", title="The Plot", text="")
    gm.do("write", id="a", title="Wanted", text="")
    picture = add_picture(gm, "a")
    gm.do("write", id="a", title="Wanted", text=f"[[Rat]], [[The Plot]]\n{picture}", to="all")
    gm.do("write", title="wanted", text="Again", to="all")
    party.ann.do("write", title="../CON", text="Mine", folder="..")
    opening = "# Wanted\n\n[[Rat]], something unknown\n![]("
    assert tab.read("journal/page.md?page=a").startswith(f"{opening}data:image/webp;base64,UklG")
    archive = ZipFile(BytesIO(tab.get("journal.zip").content))
    webp = picture_address("a", picture).rpartition("/")[2] + ".webp"
    names = ["Handouts/Wanted.md", f"Handouts/{webp}", "Handouts/wanted 2.md", "-/-CON.md"]
    assert archive.namelist() == names
    assert archive.read(names[0]).decode() == f"{opening}{webp})\n"
