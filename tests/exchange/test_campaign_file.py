import base64
import copy
import io
import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from combat import models
from combat.exchange.campaign import deleting, importing, shape
from combat.exchange.campaign.checking import read_campaign
from combat.exchange.places import walk
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from combat.table.library import picture_decoding
from combat.table.seats import tokens
from combat.table.storage import store
from tests.support.random_play import JUNK

NEWER = "the table knows no such field. If the file is from a newer version"
both_games = pytest.mark.parametrize("rules", list(GAMES))


def picture(kind="PNG", mode="RGB", **options):
    file = io.BytesIO()
    Image.effect_mandelbrot((48, 32), (-2, -1, 1, 1), 50).convert(mode).save(file, kind, **options)
    return file.getvalue()


def kept_picture(gm, **options):
    pixels = vars(picture_decoding.read_picture(picture(**options)))
    return models.Picture.objects.create(campaign_id=gm.id, slug=tokens.new_id(), **pixels).slug


def mid_fight(gm):
    """A campaign with something of everything in it."""
    ann, bob = gm.join("Ann"), gm.join("Bob")
    gm.add("Doc", seat=ann.seat)
    gm.add("Bart", "foes")
    gm.add("Lurker", "foes", hidden=True)
    gm.do("save_beast", who="bart")
    gm.do("pin", text="Wanted: Bart", picture=kept_picture(gm))
    gm.do("lay_mat", picture=kept_picture(gm, mode="LA"))
    gm.do("add_scene", id="ford", name="The ford")
    gm.add("Troll", "foes", hidden=True, scene="ford")
    gm.do("set_scene", scene="ford", notes="Under the bridge")
    gm.do("set_webhook", url="https://discord.com/api/webhooks/1/hush-hush")
    gm.do("open_session")
    ann.do("say", text="between us", to=bob.seat)
    ann.do("say", text="for the GM", to=gm.seat)
    gm.do("start")
    if gm.view()["phase"] == "deal":
        gm.do("deal")
        gm.send({"do": "keep_best_for_all"})
        for card in ("AS", "KS", "QS"):  # one is free, and even after three busts Doc has a card
            gm.send({"do": "set_card", "who": "doc", "card": card})
    gm.do("wound", who="bart", level="scratch")
    gm.do("wound", who="doc", level="scratch")
    gm.do("undo")
    assert gm.view()["phase"] == "turns"
    return ann


def play_of(view):
    return {field: value for field, value in view.items() if field != "id"}


@both_games
def test_export_import_export_gives_the_same_file_and_the_same_table(
    rules, open_campaign, imported
):
    gm = open_campaign(rules)
    ann = mid_fight(gm)
    file = gm.api("/export").content
    again = imported(file)
    assert again.id != gm.id
    assert again.api("/export").content == file
    assert again.api("/log").json() == gm.api("/log").json()
    table = store.current(again.id)
    new_ann = replace(ann, id=again.id, token=tokens.seat_token(table, table.seats[ann.seat]))
    assert play_of(new_ann.view()) == play_of(ann.view())
    assert replace(ann, id=again.id).api().status_code == 401
    while gm.send({"do": "undo"}).status_code == 200:
        again.do("undo")
        assert play_of(again.view()) == play_of(gm.view())
    assert again.view()["combatants"] == {}
    assert again.export()["scenes"] == []


def test_the_file_holds_what_the_gm_can_see_and_no_more(gm):
    ann = mid_fight(gm)
    file = gm.get("export")
    for kept in ("for the GM", "Lurker", "Under the bridge", "Wanted: Bart"):
        assert kept in file.text
    for secret in ("between us", "hush-hush", *(t[-26:] for t in (gm.token, ann.token, gm.invite))):
        assert secret not in file.text
    assert file["Content-Disposition"].startswith('attachment; filename="coffin-creek-')
    assert ann.api("/export").status_code == ann.get("export").status_code == 403


def test_a_second_gm_imports_into_their_own_seat_with_their_own_whispers(gm, imported):
    ann = gm.join("Ann")
    gm.do("add_seat", name="Deputy", role="gm")
    table = store.current(gm.id)
    seat = next(seat for seat in table.seats.values() if seat.name == "Deputy")
    deputy = replace(gm, token=tokens.seat_token(table, seat))
    ann.do("say", text="psst", to=seat.seat)
    assert "psst" not in gm.api("/export").text
    assert "psst" in imported(deputy.export()).api("/export").text


def test_how_the_text_was_saved_changes_nothing(open_campaign, imported):
    file = open_campaign(name="Río 火").export()
    text = json.dumps(file, indent="\t", ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        assert imported(text.encode(encoding)).export() == file


def put(file, place, value):
    spoilt = owner = copy.deepcopy(file)
    for step in place[:-1]:
        owner = owner[step]
    if value is ...:
        del owner[place[-1]]
    else:
        owner[place[-1]] = value
    return spoilt


def test_a_bad_file_is_refused_whole_with_the_place_and_the_cause(gm, send_file):
    mid_fight(gm)
    file, campaigns = gm.export(), models.Campaign.objects.count()
    wound = next(n for n, entry in enumerate(file["log"]) if entry["do"] == "wound")
    entry, told = ("log", wound), ("log", wound, "told", 0)
    card = next(card for hand in file["fight"]["hands"] for card in hand["cards"])
    faults = [
        (("version",), 99, "newer version"),
        (("format",), "phudge-character", "one character"),
        (("rules",), "chess", "At rules: “chess” is not a game"),
        (("combatants", 1, "id"), ..., "At combatants[1].id: it is missing"),
        (("combatants", 1, "id"), "doc", "At combatants[1].id: “doc” is repeated"),
        (("combatants", 1, "id"), "a b", "At combatants[1].id: “a b” is not an id"),
        (("combatants", 0, "seat"), "nobody", "At combatants[0].seat: no seat has"),
        (("combatants", 0, "sheet", "skills"), {"Bow": "So-so"}, "“So-so” is not a level"),
        (("combatants", 0, "at"), ["nan", 1], "At combatants[0].at"),
        (("combatants", 1, "wounds", 0, "level"), "ouch", "At combatants[1].wounds[0].level"),
        (("seats", 2, "id"), file["seats"][1]["id"], "At seats[2].id"),
        (("seats", 2, "id"), "invite", "At seats[2].id"),
        (("seats", 0, "role"), "player", "At exported_by: no GM's seat"),
        (("fight", "members", 0), "ghost", "At fight.members[0]: no combatant has the id “ghost”"),
        (("fight", "turns", 0, "who"), "ghost", "At fight.turns[0].who: no combatant"),
        (("fight", "discards"), [card], f"At fight.discards[0]: “{card}” is in two places"),
        (("fight", "discards"), ["11H"], "“11H” is not a card"),
        (("setting", "mat", "width"), 0, "At setting.mat.width"),
        (("fight", "weather"), "rain", f"At fight.weather: {NEWER}"),
        (("setting", "mat", "rain"), True, f"At setting.mat.rain: {NEWER}"),
        (("combatants", 1, "wounds", 0, "bleeds"), 1, f"wounds[0].bleeds: {NEWER}"),
        ((*told, "event", "gore"), 1, f"told[0].event.gore: {NEWER}"),
        ((*entry, "reversal"), {"setting": {"moon": 1}}, f"reversal.moon: {NEWER}"),
        ((*told, "event"), {"kind": "toys.abandoned"}, "not a kind of event in PHUDGE Deadlands"),
        (("note",), "a\0b", "At note: it holds a NUL"),
        (("name",), "\ud800", "At name: it holds a NUL, or half"),
        ((*told, "event", "x"), json.loads("[" * 300 + "]" * 300), "nested too deeply"),
        (("note_picture",), "gone", "At note_picture: no picture"),
        (("pictures", 0, "webp"), "PHN2Zy8+", "At pictures[0].webp: That file is not a PNG"),
        (("pictures", 1, "id"), file["pictures"][0]["id"], "At pictures[1].id"),
        (("scenes", 0, "combatants", 0, "id"), ..., "At scenes[0].combatants[0].id"),
        (("bestiary",), file["bestiary"] * 2, "At bestiary[1].name: “Bart” is repeated"),
        ((*entry, "event"), 1, f"At log[{wound}].event: it is repeated or out of order"),
        ((*entry, "seat"), "nobody", f"At log[{wound}].seat: no seat"),
        ((*told, "event", "kind"), "exploded", "told[0].event.kind: “exploded” is not a kind"),
        ((*told, "event", "landed"), ..., "told[0].event.landed: it is missing"),
        ((*entry, "reversal"), {"combatants": {"doc": None}}, "reversal: undoing it would break"),
        ((*entry, "reversal"), {"fight": {"round": "x"}}, f"At log[{wound}].reversal.round"),
    ]
    for place, value, sentence in faults:
        response = send_file(put(file, place, value))
        assert response.status_code == 400, place
        assert sentence in response.json()["error"]
    assert "“log” twice" in send_file(b'{"log": [], "log": []}').json()["error"]
    assert "cut short" in send_file(json.dumps(file).encode()[:-9]).json()["error"]
    assert models.Campaign.objects.count() == campaigns


def test_a_state_that_a_page_cannot_draw_is_refused_and_leaves_nothing(gm, send_file, monkeypatch):
    file = gm.export()
    monkeypatch.setattr("combat.live.frames.snapshot", lambda table, seat: 1 / 0)
    assert "cannot show this state" in send_file(file).json()["error"]
    assert models.Campaign.objects.count() == 1


def test_a_database_that_fails_half_way_leaves_nothing(gm, monkeypatch):
    def fail(*_):
        raise OperationalError("disk full")

    gm.add("Doc")
    monkeypatch.setattr(importing, "_save_seats", fail)
    with pytest.raises(OperationalError):
        importing.import_campaign(lambda: gm.api("/export").content, lambda table: None)
    assert models.Campaign.objects.count() == models.Event.objects.count() == 1


def test_what_a_stopped_server_left_half_done_is_cleared_by_a_later_import(open_campaign, imported):
    old, half_deleted = open_campaign(), open_campaign()
    deleting.close(half_deleted.id)
    models.Campaign.objects.update(created=timezone.now() - timedelta(days=2))
    new = imported(old.export())
    assert set(models.Campaign.objects.values_list("id", flat=True)) == {old.id, new.id}


def test_a_file_that_is_too_large_is_refused_by_its_stated_length(send_file):
    response = send_file(b"{}", CONTENT_LENGTH=str(2 * shape.LARGEST_FILE))
    assert "at most 800 MB" in response.json()["error"]


def test_importing_takes_the_host_key_where_the_server_has_one(gm, send_file, settings):
    settings.PHUDGE_HOST_KEY = "sesame"
    assert send_file(gm.export()).status_code == 403
    assert send_file(gm.export(), headers={"Phudge-Host-Key": "sesame"}).status_code == 200


def test_a_picture_with_more_than_pixels_in_it_is_cleaned(gm, imported):
    raw = picture("WEBP", xmp=b"<script>")
    pictured = [{"id": "map", "webp": base64.b64encode(raw).decode()}]
    file = gm.export() | {"pictures": pictured, "note_picture": "map"}
    kept = base64.b64decode(imported(file).export()["pictures"][0]["webp"])
    assert b"<script>" in raw
    assert b"<script>" not in kept
    assert Image.open(io.BytesIO(kept)).size == (48, 32)


def test_the_front_page_takes_a_file_and_explains_a_bad_one(gm, client):
    def upload(content):
        return client.post("/import", {"file": SimpleUploadedFile("c.json", content)}, follow=True)

    assert "not JSON" in upload(b"Name,Side").text
    assert "Coffin Creek" in upload(gm.api("/export").content).text
    assert models.Campaign.objects.count() == 2


@both_games
def test_a_file_spoilt_anywhere_is_refused_or_gives_pages_that_work(
    rules, open_campaign, send_file, client
):
    gm = open_campaign(rules)
    mid_fight(gm)
    file = gm.export() | {"pictures": [], "note_picture": ""}
    places = [place for place, _ in walk(file) if place]

    @settings(suppress_health_check=list(HealthCheck))
    @given(st.integers(0, 10**6), st.sampled_from((..., "ghost", "doc", "AS", *JUNK)))
    def check(pick, junk):
        response = send_file(put(file, places[pick * 7919 % len(places)], junk))
        assert response.status_code in {200, 400}
        if response.status_code == 200:
            again = gm.of(response)
            assert again.send({"do": "undo"}).status_code in {200, 409}
            assert {again.get(path).status_code for path in ("", "history", "recap/0")} == {200}

    check()


@given(st.binary() | st.text().map(lambda t: b'{"format":"phudge-campaign",' + t.encode()))
def test_any_bytes_meet_only_a_refusal(raw):
    with pytest.raises(Refusal):
        read_campaign(raw)


def test_only_the_gm_who_types_its_name_deletes_a_campaign(gm, open_campaign, monkeypatch):
    monkeypatch.setattr(deleting, "ROWS_AT_ONCE", 1)
    ann, other = mid_fight(gm), open_campaign()
    assert ann.post("delete", name="Coffin Creek").status_code == 403
    assert "Nothing was deleted" in gm.post("delete", name="Coffin").text
    assert gm.post("delete", name="coffin creek")["HX-Redirect"] == "/"
    assert ann.api().status_code == ann.send({"do": "say", "text": "Hi"}).status_code == 401
    assert list(models.Campaign.objects.values_list("id", flat=True)) == [other.id]
    for kind in (models.Event, models.Picture, models.Beast, models.Combatant, models.Fight):
        assert not kind.objects.exists()
