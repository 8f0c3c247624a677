import re
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from combat import models
from combat.live import frames, pages
from combat.live.credentials import cookie_name
from combat.rules.games import GAMES
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import store

pytestmark = pytest.mark.django_db


class Sitter:
    def __init__(self, table, seat):
        self.id, self.seat, self.token = table.id, seat, tokens.seat_token(table, seat)
        self.browser = Client(headers={"host": "localhost"})
        self.browser.cookies[cookie_name(table.id)] = self.token

    def guest(self, name, role="player"):
        slug = tokens.new_id()
        table = seating.amend(
            self.id, lambda was: seating.seat_someone(was, slug, name, role)
        ).after
        return Sitter(table, table.seats[slug])

    def do(self, do, **arguments):
        return submission.submit(self.id, self.token, Envelope({"do": do, **arguments})).change

    def get(self, path=""):
        return self.browser.get(f"/t/{self.id}/{path}")

    def upload(self, raw, **form):
        return self.browser.post(f"/t/{self.id}/mat/picture", {"picture": BytesIO(raw), **form})

    def mat(self):
        return store.current(self.id).view(self.seat)["mat"]

    def screen(self):
        return pages.whole_page(store.current(self.id), self.seat)

    def drawn(self):
        return "".join(one.__html__() for name, one in self.screen().items() if "scene" in name)

    def placeable(self):
        return self.screen()["scene-moves"].placeable

    def pushed(self, change):
        """The ids of the scene's elements in this seat's frame."""
        frame = frames.push(change)["frames"][frames.address(self.seat)]
        return re.findall(r' id="((?:scene|token|obstacle)\b[^"]*)"', frame)


def new_gm(game="toys"):
    return Sitter(*seating.open_campaign("Nursery", game))


def png(size=(200, 100)):
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, "PNG")
    return file.getvalue()


def test_an_upload_lays_the_mat_in_the_pictures_proportions():
    gm = new_gm()
    assert gm.upload(png(), width="60").status_code == 204
    assert (gm.mat()["width"], gm.mat()["height"]) == (60, 30)
    assert f'src="picture/{gm.mat()["picture"]}"' in gm.drawn()


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_only_the_gm_may_upload(role):
    assert new_gm().guest("Ann", role).upload(png()).status_code == 403
    assert not models.Picture.objects.exists()


@pytest.mark.parametrize(
    ("raw", "width", "field", "cause"),
    [
        (b"<svg/>", "", "picture", "not a PNG"),
        (png(), "wide", "width", "must be a number"),
        (png((1000, 10)), "50", "width", "50 by 0.5 inches"),
    ],
    ids=["not a picture", "not a number", "a sliver"],
)
def test_a_refused_upload_names_its_field_and_lays_nothing(raw, width, field, cause):
    gm = new_gm()
    problem = gm.upload(raw, width=width).json()
    assert (problem["field"], gm.mat()) == (field, None)
    assert cause in problem["reason"]


def test_a_picture_is_served_to_its_own_tables_seats_alone():
    gm, stranger = new_gm(), new_gm()
    gm.upload(png())
    path = f"picture/{gm.mat()['picture']}"
    served = gm.guest("Ann").get(path)
    assert Image.open(BytesIO(served.content)).format == "WEBP"
    assert served["Cache-Control"].startswith("private, max-age=")
    assert stranger.get(path).status_code == 404
    refused = stranger.browser.get(f"/t/{gm.id}/{path}")
    assert (refused.status_code, "no-store" in refused["Cache-Control"]) == (401, True)


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_foes_token_is_in_no_players_bytes(game):
    gm = new_gm(game)
    ann = gm.guest("Ann")
    ann.do("add", sheet={"name": "Bear"})
    gm.do("lay_mat")
    before = ann.drawn()
    changes = [gm.do("add", sheet={"name": "Lurker", "side": "foes"}, hidden=True)]
    *_, lurker = changes[0].after.state.combatants
    changes.append(gm.do("place", who=lurker, to=[17.37, 9]))

    pushes = [frames.push(change)["frames"] for change in changes]
    assert 'data-at="17.37 9.0"' in pushes[1][frames.address(gm.seat)]
    for change, push in zip(changes, pushes, strict=True):
        assert push[frames.address(ann.seat)] == frames.heartbeat(change.after.version)
    assert ann.drawn() == before
    page = ann.get().text
    assert ("token-bear" in page, "Lurker" in page, "17.37" in page) == (True, False, False)


def test_the_reach_is_shown_only_to_those_who_can_make_the_move():
    gm = new_gm()
    ann, bob, cal = map(gm.guest, ("Ann", "Bob", "Cal"))
    ann.do("add", sheet={"name": "Bear"})
    gm.do("lay_mat")
    assert [one.placeable() for one in (gm, ann, bob)] == [("*",), ("bear",), ()]
    gm.do("start")
    assert ["data-reach" in one.drawn() for one in (gm, ann, bob)] == [True, True, False]
    assert [one.placeable() for one in (gm, ann, bob)] == [("*",), (), ()]
    assert ["data-borrowed" in one.drawn() for one in (gm, ann)] == [True, False]
    assert bob.drawn() == cal.drawn()


@pytest.mark.parametrize("game", GAMES)
def test_what_moves_on_the_mat_is_sent_alone(game):
    gm = new_gm(game)
    ann = gm.guest("Ann")
    ann.do("add", sheet={"name": "Bear"})
    gm.do("lay_mat")
    for x in (1, 5):
        gm.do("add_obstacle", x=x, y=1, width=2, height=2)
    shift, place = (
        gm.do("move_obstacle", obstacle=2, x=9, y=9),
        ann.do("place", who="bear", to=[3, 4]),
    )
    for seat in (gm, ann):
        assert (seat.pushed(shift), seat.pushed(place)) == (["obstacle-2"], ["token-bear"])
    joining = gm.do("add", sheet={"name": "Moth", "side": "foes"})
    assert ann.pushed(joining) == ["scene-tokens", "token-bear", "token-moth"]


def test_the_turn_passing_sends_no_token_and_a_reach_only_to_the_next_mover():
    gm = new_gm()
    players = {name.lower(): gm.guest(name) for name in ("Bear", "Clay")}
    for name, player in players.items():
        player.do("add", sheet={"name": name})
    watcher = gm.guest("TV", "spectator")
    gm.do("lay_mat")
    first = gm.do("start").after.state.fight.current
    change = gm.do("end_turn", who=first)
    following = players[change.after.state.fight.current]
    assert following.pushed(change) == ["scene-moves"]
    assert (players[first].pushed(change), watcher.pushed(change)) == (["scene-moves"], [])


def test_a_long_name_is_cut_short_but_keeps_its_number():
    gm = new_gm()
    gm.do("add", sheet={"name": "Wind-up Chattering Teeth", "side": "foes"}, count=12)
    gm.do("lay_mat")
    assert '<b class="number">12</b><p class="caption"><span>Wind-up Chatt… 12</span>' in gm.drawn()


def test_an_attack_is_drawn_for_those_who_see_both_tokens_and_an_undo_draws_none():
    gm = new_gm()
    ann = gm.guest("Ann")
    gm.do("add", ready_made="Old Marmalade")
    gm.do("add", ready_made="Dust Bunny", count=2)
    gm.do("lay_mat")
    for who in store.current(gm.id).state.combatants:
        gm.do("place", who=who, to=[9, 9])
    gm.do("mark", who="dust-bunny-2", hidden=True)
    if gm.do("start").after.state.fight.current != "old-marmalade":
        gm.do("give_turn", who="old-marmalade")
    attack = store.current(gm.id).state.combatants["old-marmalade"].sheet.attacks[0].name

    def drawn(change):
        pushed = frames.push(change)["frames"]
        sent = (pushed[frames.address(one.seat)] for one in (gm, ann))
        return [re.findall(r'data-attacks=\'\[\["old-marmalade", "([^"]+)', one) for one in sent]

    blow = {"who": "old-marmalade", "attack": attack}
    assert drawn(gm.do("attack", **blow, target="dust-bunny-1")) == [["dust-bunny-1"]] * 2
    assert drawn(gm.do("undo")) == [[], []]
    assert drawn(gm.do("attack", **blow, target="dust-bunny-2")) == [["dust-bunny-2"], []]


def test_the_entrance_and_labels_are_drawn_for_the_gm_alone():
    gm = new_gm()
    gm.do("lay_mat")
    gm.do("set_scene", entrance=[7.31, 2])
    gm.do("add_label", text="Trapdoor", at=[3, 3])
    for seat, is_shown in ((gm, True), (gm.guest("Ann"), False)):
        page = seat.get().text
        assert [one in page for one in ("7.31", "Trapdoor", "selection.js")] == [is_shown] * 3
