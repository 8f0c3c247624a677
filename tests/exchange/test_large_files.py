"""Import's work grows with the file alone, and its limits follow what the table can build."""

import base64
import json
import threading
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat import models
from combat.exchange.campaign import exporting, importing, progress, room, shape, states, undos
from combat.exchange.campaign.checking import read_campaign
from combat.exchange.text import MB
from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.engine.perception import perceive
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import MOST_SCENES
from combat.rules.scenes.travel import MOST_PRESENT
from combat.screens.games import SCREENS
from combat.table.library import picture_decoding, pictures
from combat.table.library.limits import MOST_BEASTS, MOST_LIBRARY_POWERS
from combat.table.library.portraits import MOST_PORTRAITS
from tests.exchange.test_campaign_file import both_games, kept_picture, put


def long_campaign(gm, cast, entries):
    """A fight of two among a larger cast, in which the last is wounded and healed many times."""
    gm.add("Doc")
    gm.add("Bart", "foes")
    for number in range(cast - 2):
        gm.add(f"Extra{number}")
    gm.do("start", combatants=["doc", "bart"])
    if gm.view()["phase"] == "deal":
        gm.do("deal")
        gm.send({"do": "keep_best_for_all"})
    gm.do("wound", who="extra0", level="scratch")
    gm.do("heal", who="extra0", level="scratch")
    return lengthened(gm.export(), entries)


def lengthened(file, entries):
    version = file["table_version"]
    more = [file["log"][-2 + n % 2] | {"event": version + 1 + n} for n in range(entries)]
    return file | {"log": file["log"] + more, "table_version": version + entries}


def read(file):
    return read_campaign(json.dumps(file).encode())


@both_games
def test_an_entry_costs_a_few_descriptions_however_large_the_cast(
    rules, open_campaign, monkeypatch
):
    file = long_campaign(open_campaign(rules), cast=60, entries=undos.UNDOS_SHOWN_TO_ALL)
    calls = []

    def counted(game, state, viewer):
        calls.append(len(state.combatants))
        return perceive(game, state, viewer)

    monkeypatch.setattr(states, "perceive", counted)

    def work(file):
        calls.clear()
        read(file)
        return sum(calls)

    assert 2 <= (work(lengthened(file, 500)) - work(file)) / 500 <= 10


@pytest.fixture
def long_file(gm):
    return long_campaign(gm, cast=40, entries=160)


def test_a_fault_deep_in_a_large_campaigns_log_is_found_though_the_next_undo_mends_it(long_file):
    fight, setting = long_file["fight"], long_file["setting"]
    extra, card = long_file["combatants"][2], fight["hands"][0]["cards"][0]
    ghost = {"who": "ghost", "trait": "Guts", "difficulty": 0}

    def of_extra(fields):
        return {"combatants": {"extra0": fields}}

    faults = [
        (of_extra({"wounds": [{"level": "ouch"}]}), "“ouch” is not a wound level"),
        (of_extra({"id": "doc"}), "it must be “extra0”"),
        (of_extra({"at": ["nan", 1]}), "two numbers"),
        (of_extra({"sheet": extra["sheet"] | {"weapons": [{"name": "Knife"}]}}), "“Knife” refers"),
        ({"combatants": {"bart": None}}, "no combatant has the id “bart”"),
        ({"fight": {"members": ["doc", "doc"]}}, "“doc” is in two places"),
        ({"fight": {"turns": [{"who": "ghost"}]}}, "no combatant has the id “ghost”"),
        ({"fight": {"discards": [card]}}, "is in two places"),
        ({"setting": {"asks": [ghost]}}, "no combatant has the id “ghost”"),
        ({"setting": {"mat": {"width": 0, "height": 9}}}, "setting.mat.width"),
    ]
    cast = {one["id"]: one for one in long_file["combatants"]}
    mending = {"setting": setting, "fight": fight, "combatants": cast}
    mended = put(long_file, ("log", 59, "reversal"), mending)
    read(mended)
    for reversal, cause in faults:
        with pytest.raises(Refusal, match=rf"At log\[60\]\.reversal.*{cause}"):
            read(put(mended, ("log", 60, "reversal"), reversal))


def test_a_fault_that_only_a_whole_table_shows_is_laid_on_its_own_entry(long_file, monkeypatch):
    failing = replace(SCREENS["deadlands"], turn_order=lambda seen: [1 / (seen.round - 7)])
    monkeypatch.setattr(states, "SCREENS", {"deadlands": failing})
    for index in (59, 60):
        with pytest.raises(Refusal, match=rf"At log\[{index}\]\.reversal.*cannot show"):
            read(put(long_file, ("log", index, "reversal"), {"fight": {"round": 7}}))


def test_the_table_refuses_an_undo_that_it_could_not_show(gm):
    gm.add("Doc")
    gm.do("wound", who="doc", level="scratch")
    before = gm.view()
    spoilt = {"setting": {"asks": [{"who": "ghost", "trait": "Guts", "difficulty": 0}]}}
    models.Event.objects.filter(do="wound").update(reversal=spoilt)
    assert "cannot be undone" in gm.send({"do": "undo"}).json()["error"]
    assert gm.view() == before


def test_a_small_import_passes_a_large_one(gm, imported):
    started, release, waited = threading.Event(), threading.Event(), []

    def slow_file():
        started.set()
        waited.append(release.wait(60))
        return b""

    def large_import():
        with pytest.raises(Refusal, match="empty"):
            importing.import_campaign(slow_file, print, size=8 * MB)

    large = threading.Thread(target=large_import)
    large.start()
    started.wait(60)
    try:
        imported(gm.export())
    finally:
        release.set()
        large.join()
    assert waited == [True]


def test_the_page_can_ask_how_far_its_import_has_come(gm, client, monkeypatch):
    gm.add("Doc")
    reach, seen = progress.Progress.reach, []

    def asking(*arguments):
        reach(*arguments)
        seen.append(client.get("/import/progress/t-1").json())

    monkeypatch.setattr(progress.Progress, "reach", asking)
    file = SimpleUploadedFile("c.json", gm.api("/export").content)
    assert client.post("/import", {"file": file, "ticket": "t-1"}).status_code == 302
    percents = [one["percent"] for one in seen if one]
    assert percents == sorted(percents)
    assert seen[-1] == {"doing": "Saving the log", "percent": 80}
    assert client.get("/import/progress/t-1").json() == {}


def test_every_list_in_a_file_takes_as_many_as_the_table_can_build():
    limits = {
        name: [rule.max_length for rule in field.metadata]
        for name, field in shape.Campaign.model_fields.items()
        if getattr(field.annotation, "__origin__", None) is list
    }
    assert limits == {
        "combatants": [MOST_PRESENT],
        "scenes": [MOST_SCENES],
        "bestiary": [MOST_BEASTS],
        "powers": [MOST_LIBRARY_POWERS],
        "encounters": [100],
        "pictures": [pictures.MOST_PICTURES],
        "portraits": [MOST_PORTRAITS],
        "seats": [],  # neither removed seats nor the log have a limit at the table
        "log": [],
    }


@both_games
def test_the_largest_file_holds_every_scene_full_and_every_picture(rules, open_campaign, client):
    gm = open_campaign(rules)
    gm.do("add_scene", id="ford", name="The ford")
    empty = gm.api("/export").content.index(b'"log": [')
    longest = max((sheet.model_dump(mode="json") for sheet in GAMES[rules].ready_made), key=size)
    gm.do("add", scene="ford", sheet=longest | {"private_notes": "x" * 1000})
    a_sheet = gm.api("/export").content.index(b'"log": [') - empty
    sheets = (1 + MOST_SCENES) * MOST_COMBATANTS + MOST_BEASTS
    fullest = sheets * a_sheet + pictures.MOST_STORED_BYTES * 4 / 3
    assert fullest + room.FOR_THE_LOG <= shape.LARGEST_FILE
    assert f'data-largest="{shape.LARGEST_FILE // MB}"' in client.get("/import").text
    assert f"up to {picture_decoding.MOST_MEGABYTES} MB" in gm.get("dialog/pin").text


def size(document):
    return len(json.dumps(document))


def test_a_log_too_long_to_import_loses_its_oldest_and_the_download_says_so(
    gm, imported, monkeypatch
):
    kept_picture(gm)
    for number in range(20):
        gm.do("say", text=f"{number} " + "火" * 1000)
    assert "leaves out 1 unused picture," in gm.get("dialog/files").text
    assert "oldest" not in gm.get("dialog/files").text
    monkeypatch.setattr(room, "LARGEST_FILE", 30_000)
    file = gm.api("/export").content
    assert 25_000 < len(file) <= 30_000
    log = imported(file).export()["log"]
    assert log[-1]["event"] == gm.view()["version"]
    assert f"the oldest {20 - len(log)} of" in gm.get("dialog/files").text
    monkeypatch.setattr(room, "LARGEST_FILE", 100)
    assert "too large to import" in gm.get("dialog/files").text


def test_pictures_that_an_earlier_release_stored_large_are_made_to_fit(gm, imported, monkeypatch):
    gm.do("lay_mat", picture=kept_picture(gm))
    limit = len(models.Picture.objects.get().webp) - 20
    for module in (picture_decoding, exporting):
        monkeypatch.setattr(module, "LARGEST_WEBP", limit)
    monkeypatch.setattr(pictures, "MOST_STORED_BYTES", limit)
    (exported,) = imported(gm.export()).export()["pictures"]
    assert len(base64.b64decode(exported["webp"])) <= limit
