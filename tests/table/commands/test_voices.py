"""Speaking as a character."""

import re
from io import BytesIO

from PIL import Image

from tests.support.fog import BACK_ROOM, build_house
from tests.support.party import Tab, refusal, story


def faces_in_log(tab):
    return re.findall(r'voiced"><img class="avatar" src="([^"]+)"', tab.read("earlier"))


def test_a_line_keeps_the_name_and_face_that_it_was_told_with(either):
    gm, ann, bob = either.gm, either.ann, either.bob
    ann.do("say", who="ace", text="Howdy")
    gm.do("say", who="rat", text="/say Squeak")
    gm.do("say", who="bo", text="I am possessed")
    gm.do("say", voice="The barkeep", text="Out!")
    ann.do("say", text="Pizza")
    gms_name = gm.view()["you"]["name"]
    faces = faces_in_log(Tab.of(bob))
    gm.do("edit", who="ace", sheet={"name": "Deuce", "face": faces[1].split("/")[-1][:-4]})
    gm.do("remove", who="rat")
    for seat in (bob, either.api.import_campaign(gm.export())):
        assert story(seat)[-7:-2] == [
            *("Ace (Ann): Howdy", "Rat: Squeak", f"Bo ({gms_name}): I am possessed"),
            *("The barkeep: Out!", "Ann: Pizza"),
        ]
        assert faces_in_log(Tab.of(seat)) == faces
    assert [Tab.of(bob).get(face).status_code for face in faces] == [200] * 4


def test_a_player_speaks_only_as_their_own(party):
    party.gm.do("add", sheet={"id": "x", "name": "Xyzzy", "side": "foes"}, hidden=True)
    for text in ("Hello", "/say Hello", "/w Bob Hello"):
        reasons = [refusal(party.ann, "say", who=who, text=text) for who in ("bo", "x", "nobody")]
        assert reasons == ["Bo is not your character.", *[reasons[2]] * 2]
        assert "Only the Marshal" in refusal(party.ann, "say", voice="Bo", text=text)
    assert re.findall(r'speak-as="(\w+)"', Tab.of(party.ann).read("dialog/voices")) == ["ace"]


def test_the_unknown_give_away_no_name_and_the_mysterious_no_face(either):
    gm, ann = either.gm, either.ann
    tv = Tab.watching(either.add_seat("TV", "spectator"))
    build_house(gm.do)
    gm.do("show_scene", scene="house")
    gm.do("add", sheet={"id": "x", "name": "Xyzzy", "side": "foes"}, at=BACK_ROOM)
    gm.do("add", sheet={"id": "y", "name": "Plugh", "side": "foes"}, hidden=True, at=[6, 6])
    gm.do("add", sheet={"id": "z", "name": "Shape", "side": "foes"}, mysterious=True, at=[8, 8])
    for who in "xyz":
        gm.do("say", who=who, text="Boo")
        gm.do("say", who=who, text="/w Ann Psst")
    gm.do("mark", who="z", mysterious=False)
    heard = [line for line in story(ann) if line.endswith(("Boo", "Psst"))]
    assert heard == [
        line
        for name in ("A voice", "A voice", "Shape")
        for line in (f"{name}: Boo", f"{name} whispers to Ann: Psst")
    ]
    assert "Xyzzy: Boo" in story(gm)
    for tab, lines in ((Tab.of(ann), 6), (tv, 3)):
        assert [face.endswith("/shadow.svg") for face in faces_in_log(tab)] == [True] * lines
        sent = "".join(map(tab.read, ("", "history", "recap/0", "dialog/missed?since=0")))
        assert not re.search("Xyzzy|Plugh|Heard as", sent)


def test_a_roll_in_the_chat_is_the_speakers_unless_it_names_another(party):
    party.gm.do("say", who="bo", text="/roll Strength")
    party.gm.do("say", who="bo", text="/roll Rat Strength")
    assert [line.split()[0] for line in story(party.gm)[-2:]] == ["Bo", "Rat"]


def test_a_portrait_stays_beside_its_line_for_those_who_heard_it(party):
    gm, picture = party.gm, BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    Tab.of(gm).post("portrait-picture", data={"who": "rat"}, files={"picture": picture.getvalue()})
    gm.do("say", who="rat", text="Psst", to=party.ann.id)
    gm.do("remove", who="rat")
    (face,) = faces_in_log(Tab.of(party.ann))
    assert [Tab.of(seat).get(face).status_code for seat in (party.ann, party.bob)] == [200, 404]
