import base64
import json
import random
from io import BytesIO

import pytest
from PIL import Image

from combat import models
from combat.table.library import portraits
from tests.support.party import Party, Tab, refusal


def png(colour="tan", size=(600, 300)):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def upload(seat, who, picture=None, tab=None, **form):
    files = {"picture": ("me.png", png() if picture is None else picture)}
    return (tab or Tab.of(seat)).post("portrait-picture", data={"who": who, **form}, files=files)


def sheet(seat, who):
    return seat.view()["combatants"][who]["sheet"]


def portray(party, who, colour="tan"):
    assert upload(party.gm, who, png(colour)).status_code == 204
    return sheet(party.gm, who)["portrait"]


def add(party, who, side="foes", **marks):
    party.gm.do("add", sheet={"id": who, "name": who.title(), "side": side}, **marks)


def test_a_player_portrays_their_own_in_a_fight_and_undo_brings_it_back(either):
    either.gm.do("start")
    assert upload(either.ann, "ace").status_code == 204
    slug = sheet(either.ann, "ace")["portrait"]
    served = Tab.of(either.ann).get(f"portrait/{slug}")
    assert served.headers["Cache-Control"].startswith("private")
    with Image.open(BytesIO(served.content)) as image:
        assert (image.format, image.size) == ("WEBP", (256, 256))
    assert f"portrait/{slug}" in Tab.of(either.ann).read("dialog/character?who=ace")
    assert not models.Picture.objects.exists()

    either.ann.do("set_face", who="ace")
    assert Tab.of(either.ann).get(f"portrait/{slug}").status_code == 404
    either.gm.do("undo")
    assert Tab.of(either.ann).get(f"portrait/{slug}").content == served.content


def test_nobody_portrays_what_is_not_theirs_or_learns_of_the_hidden(party):
    add(party, "sheriff", "heroes")
    add(party, "lurker", hidden=True)
    tv = party.add_seat("TV", "spectator")
    assert upload(party.ann, "sheriff").status_code == 403
    assert upload(tv, "sheriff", tab=Tab.watching(tv)).status_code == 403
    assert "not your character" in refusal(party.ann, "set_face", who="sheriff", face="wolf")
    hidden, unknown = upload(party.ann, "lurker"), upload(party.ann, "nobody")
    assert hidden.status_code == unknown.status_code
    assert all("nobody by that name" in answer.text for answer in (hidden, unknown))
    assert "not a PNG" in upload(party.gm, "sheriff", b"Wanted").text
    assert not models.Portrait.objects.exists()


def test_a_portrait_is_not_served_until_its_foe_has_been_seen(party):
    party.gm.do("lay_mat")
    party.gm.do("set_scene", fog="manual")
    add(party, "lurker", at=[30, 20])
    path = f"portrait/{portray(party, 'lurker')}"
    assert Tab.of(party.ann).get(path).status_code == 404
    party.gm.do("reveal", area=[[28, 18], [32, 18], [32, 22], [28, 22]])
    assert Tab.of(party.ann).get(path).status_code == 200


@pytest.mark.parametrize("secret", ["hidden", "mysterious", "elsewhere", "bestiary"])
def test_a_portrait_reaches_only_seats_that_know_the_character(either, secret):
    add(either, "lurker")
    slug = portray(either, "lurker")
    tv = either.add_seat("TV", "spectator")
    tabs = (Tab.of(either.ann), Tab.watching(tv))
    assert [tab.get(f"portrait/{slug}").status_code for tab in tabs] == [200, 200]
    assert Tab(either.gm.api, tabs[0].base).get(f"portrait/{slug}").status_code in {401, 403}

    if secret == "elsewhere":
        either.gm.do("add_scene", id="attic", name="Attic")
        either.gm.do("send", cast=["lurker"], to="attic")
    elif secret == "bestiary":
        either.gm.do("save_beast", who="lurker")
        either.gm.do("remove", who="lurker")
    else:
        either.gm.do("mark", who="lurker", **{secret: True})
    for tab in tabs:
        assert tab.get(f"portrait/{slug}").status_code == 404
        assert slug not in tab.read() + tab.get("dialog/character?who=lurker").text
    assert slug not in json.dumps(either.ann.view())
    assert Tab.of(either.gm).get(f"portrait/{slug}").headers["Content-Type"] == "image/webp"


def test_a_portrait_is_uploaded_in_the_scene_builder(party):
    party.gm.do("add_scene", id="attic", name="Attic")
    add(party, "lurker", scene="attic")
    gm = Tab.of(party.gm)
    attic = Tab(gm.api, f"{gm.base}scene/attic/", gm.cookie)
    assert upload(party.gm, "lurker", tab=attic).status_code == 204
    path = f"portrait/{models.Portrait.objects.get().slug}"
    assert path in attic.read("dialog/character?who=lurker")
    assert [tab.get(path).status_code for tab in (attic, Tab.of(party.ann))] == [200, 404]


def test_an_invite_shows_only_the_portraits_of_waiting_heroes(party):
    add(party, "waiting", "heroes")
    add(party, "lurker")
    offered, other = portray(party, "waiting"), portray(party, "lurker", "navy")
    visitor, join = party.gm.api.new_browser(), f"/join/{party.gm.invite}"
    assert f'src="{join}/portrait/{offered}"' in visitor.get(join).text
    assert [visitor.get(f"{join}/portrait/{s}").status_code for s in (offered, other)] == [200, 404]


def test_portraits_travel_in_a_campaign_file_with_their_undo(party):
    add(party, "lurker")
    old, new = portray(party, "lurker"), portray(party, "lurker", "navy")
    again = party.api.import_campaign(party.gm.export())
    assert sheet(again, "lurker")["portrait"] == new
    again.do("undo")
    assert sheet(again, "lurker")["portrait"] == old
    for path in (f"portrait/{old}", f"portrait/{new}"):
        assert Tab.of(again).get(path).content == Tab.of(party.gm).get(path).content


def test_a_character_file_is_version_2_only_when_it_has_looks_to_carry(party):
    def download():
        return Tab.of(party.gm).get("character/export?who=sheriff").json()

    def bring_in(file):
        return Tab.of(other.ann).post("character/import", files={"file": json.dumps(file).encode()})

    other = Party(party.gm.api)
    add(party, "sheriff", "heroes")
    assert (download()["version"], "face" in download()["sheet"]) == (1, False)
    party.gm.do("edit", who="sheriff", sheet={"size": "Large", "face": "horse-12"})
    path = f"portrait/{portray(party, 'sheriff')}"
    file = download()
    assert file["version"] == 2
    assert "At portrait" in bring_in(file | {"portrait": base64.b64encode(b"?").decode()}).text
    assert bring_in(file).status_code == 204
    assert sheet(other.ann, "sheriff") == sheet(party.gm, "sheriff")
    assert Tab.of(other.ann).get(path).content == Tab.of(party.gm).get(path).content


def test_a_player_makes_room_from_their_own_and_a_lost_one_gives_way_to_the_drawing(
    party, monkeypatch
):
    monkeypatch.setattr(portraits, "MOST_FROM_A_PLAYER", 2)
    portray(party, "ace")
    for colour in ("red", "green", "blue"):
        assert upload(party.ann, "ace", png(colour)).status_code == 204
    assert sorted(one.seat for one in models.Portrait.objects.all()) == ["", *[party.ann.id] * 2]
    party.gm.do("undo")
    party.gm.do("undo")
    lost = Tab.of(party.ann).get(f"portrait/{sheet(party.ann, 'ace')['portrait']}")
    assert sheet(party.ann, "ace")["face"] in lost.headers.get("Location", str(lost.url))


def test_portraits_in_use_are_never_dropped(party, monkeypatch):
    monkeypatch.setattr(portraits, "MOST_PORTRAITS", 2)
    for who, colour in (("beast", "red"), ("lurker", "green")):
        add(party, who)
        portray(party, who, colour)
    party.gm.do("save_beast", who="beast")
    party.gm.do("remove", who="beast")
    assert "at most 2 portraits" in upload(party.gm, "lurker", png("blue")).text
    assert upload(party.gm, "lurker", png("red")).status_code == 204  # it is stored already


def test_the_grainiest_portrait_is_within_the_stored_size(party):
    noise, file = Image.frombytes("RGB", (256, 256), random.Random(1).randbytes(3 << 16)), BytesIO()
    noise.point(lambda level: 255 * (level > 127)).save(file, "PNG")
    add(party, "lurker")
    assert upload(party.gm, "lurker", file.getvalue()).status_code == 204
    assert len(models.Portrait.objects.get().webp) <= portraits.LARGEST_PORTRAIT
