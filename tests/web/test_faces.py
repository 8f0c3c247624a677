import re
import xml.etree.ElementTree as ET

import pytest

from combat.exchange.roster.reading import read_roster
from combat.exchange.roster.writing import as_csv
from combat.rules.engine.faces import PLAIN_FACES, kind_of
from combat.rules.engine.fields import read
from combat.rules.games import GAMES
from combat.rules.refusal import Malformed
from combat.screens.face_drawing import FaceDrawing
from combat.screens.shared.face import face_of
from combat.table.storage import store
from tests.support.party import Tab, refusal, story

DEADLANDS, TOYS = GAMES["deadlands"], GAMES["toys"]
SETS = [PLAIN_FACES, *(game.types.sheet.faces for game in GAMES.values())]


def faces(party, group):
    cast = party.gm.view()["combatants"].values()
    return [one["sheet"]["face"] for one in cast if one["group"] == group]


@pytest.mark.parametrize("faces", SETS, ids=lambda faces: faces.key)
def test_every_feature_of_every_kind_is_drawn_as_sound_svg(faces):
    for kind in faces.kinds:
        drawings = {FaceDrawing(faces.key, f"{kind}-{str(n) * 10}").__html__() for n in range(10)}
        assert len(drawings) > 2, kind
        for drawing in drawings:
            assert len(ET.fromstring(drawing)) > 3, kind


def test_a_drawing_may_be_kept_by_anyone_and_a_wrong_code_is_not_found(local):
    drawing = local.http.get("/face/toys/bear-102.svg")
    assert drawing.headers["Content-Type"] == "image/svg+xml"
    assert "public" in drawing.headers["Cache-Control"]
    for wrong in ("toys/wolf", "toys/nursery", "toys/bear-x", "chess/bear"):
        assert local.http.get(f"/face/{wrong}.svg").status_code == 404


def test_each_ready_made_has_its_own_face_and_so_do_copies_saved_without_one(rules):
    game = GAMES[rules]
    assert len({sheet.face for sheet in game.ready_made}) == len(game.ready_made)
    for sheet in game.ready_made:
        assert {"face"} <= sheet.model_fields_set
        old = read(game.types.sheet, {"name": f"{sheet.name} 3"})
        assert (old.face, old.size) == (sheet.face, sheet.size)


@pytest.mark.parametrize(
    ("game", "name", "kind"),
    [
        (DEADLANDS, "Sheriff Ames", "sheriff"),
        (DEADLANDS, "The sheriff's horse", "horse"),
        (DEADLANDS, "Rustlers", "outlaw"),
        (DEADLANDS, "Belle", "drifter"),
        (TOYS, "Mr Teddy", "bear"),
        (TOYS, "Attic spider 2", "spider"),
    ],
)
def test_a_name_suggests_a_face(game, name, kind):
    assert kind_of(read(game.types.sheet, {"name": name}).face) == kind


def test_a_face_outlasts_a_new_name(either):
    before = either.ann.view()["combatants"]["ace"]["sheet"]["face"]
    either.ann.do("edit", who="ace", sheet={"name": "Cat Wolf"})
    assert either.ann.view()["combatants"]["ace"]["sheet"]["face"] == before


def test_a_group_looks_alike_and_changes_in_one_step_that_players_do_not_read(party):
    party.gm.do("add", ready_made="Bandit", count=3, grouped=True)
    told, (bandit, *others) = story(party.ann), faces(party, "Bandit")
    assert others == [bandit] * 2
    party.gm.do("set_face", who="bandit-2", face="undead-1", whole_group=True)
    assert (faces(party, "Bandit"), story(party.ann)) == (["undead-1"] * 3, told)
    party.gm.do("undo")
    party.gm.do("set_face", who="bandit-2", face="ghost")
    assert faces(party, "Bandit") == [bandit, "ghost", bandit]
    assert "is not a face" in refusal(party.gm, "set_face", who="bandit-2", face="robot")


def test_players_see_a_mysterious_foe_as_a_shadow_of_its_size(party):
    party.gm.do("add", ready_made="Grizzly", sheet={"id": "it", "name": "It"}, mysterious=True)
    table = store.current(party.id)
    seen = table.perception(table.seats[party.ann.id]).find("it")
    assert (face_of(seen).url, seen.size) == ("/face/deadlands/shadow.svg", 1.5)
    assert "/bear-" not in Tab.of(party.ann).read() + Tab.of(party.ann).read(
        "dialog/character?who=it"
    )
    assert "/bear-" in Tab.of(party.gm).read("dialog/character?who=it")


def test_the_face_dialog_offers_other_faces_on_each_page_to_its_owner(either):
    def offered(page):
        return set(re.findall(r'"face":"(.*?)"', Tab.of(either.ann).read(f"{dialog}&page={page}")))

    dialog = "dialog/face?who=ace"
    assert set(map(kind_of, offered(0))) == set(GAMES[either.rules].types.sheet.faces.kinds)
    assert offered("junk") == offered(0)
    assert not offered(0) & offered(1)
    assert Tab.of(either.bob).get(dialog).status_code == 403


def test_a_rosters_size_column_is_a_size_unless_it_holds_a_level():
    roster = read_roster(TOYS, b"Name,Size,Face\nMouse,Tiny,\nOx,Great,Good\nTom, HUGE ,cat-1")
    assert [(one.size, one.skills) for one in roster.sheets] == [
        ("tiny", {}),
        ("medium", {"Size": 2, "Face": 1}),
        ("huge", {}),
    ]
    again = read_roster(TOYS, as_csv(TOYS, roster.sheets))
    assert [one.shown for one in again.sheets] == [one.shown for one in roster.sheets]
    assert again.sheets[2].face == "cat-1"
    assert read_roster(TOYS, b"Name,Size\nMouse,Tiny").skills == ()
    with pytest.raises(Malformed, match=r"Size.*“Vast” is not one of tiny, small"):
        read_roster(TOYS, b"Name,Size\nMouse,Vast")
