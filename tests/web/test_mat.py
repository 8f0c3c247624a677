from io import BytesIO

import pytest
from combat.live.regions import own_regions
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

    def drawn(self):
        return (
            pages.whole_page(store.current(self.id), self.seat)["mat"].parts[0].html
            if store.current(self.id).state.setting.mat
            else ""
        )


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
    assert f'href="picture/{gm.mat()["picture"]}"' in gm.drawn()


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
    assert "translate(17.37 9.0)" in pushes[1][frames.address(gm.seat)]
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
    assert ["data-placeable" in one.drawn() for one in (gm, ann, bob)] == [True, True, False]
    table = gm.do("start").after
    assert ["mat-reach" in one.drawn() for one in (gm, ann, bob)] == [True, True, False]
    assert ["data-placeable" in one.drawn() for one in (gm, ann, bob)] == [True, False, False]
    assert own_regions(table, bob.seat)["mat"] == own_regions(table, cal.seat)["mat"]


def test_a_long_name_is_cut_short_but_keeps_its_number():
    gm = new_gm()
    gm.do("add", sheet={"name": "Wind-up Chattering Teeth", "side": "foes"}, count=12)
    gm.do("lay_mat")
    assert "<text>W12</text><text>Wind-up Chatt… 12</text>" in gm.drawn()
