"""No new seat has a name that cannot be read, or told from another's."""

import pytest

from combat import models
from combat.table.seats import seating
from tests.support.party import Tab, refusal

INVISIBLE = ("\u200b", "\u3164", "\u2800 \u2800", "\ufe0f", "\u0301", "\U000e0041", "\u00ad\ufeff")
LIKE_ANN = ("Ann\u200b", "A\u00adnn", "\u3164Ann", "Ann\ufe0f", "A\u034fnn", "\u0410nn", "Ａｎｎ")


def join(party, name):
    return party.api.http.post("/api/v1/join", json={"invite": party.gm.invite, "name": name})


@pytest.mark.parametrize(("names", "why"), [(INVISIBLE, "invisible"), (LIKE_ANN, "called Ann.")])
def test_every_door_refuses_them(party, names, why):
    for name in names:
        assert why in join(party, name).json()["error"]
        assert why in Tab(party.api, "/").post(f"/join/{party.gm.invite}", data={"name": name}).text
        assert why in refusal(party.gm, "add_seat", name=name, role="spectator")


def test_names_that_need_invisible_marks_are_kept_whole(party):
    for name in ("👩\u200d🚀", "علی\u200cرضا", "Анна", "Änn"):
        assert join(party, name).is_success
        assert party.gm.view()["seats"][-1]["name"] == name


def test_saved_ones_still_open_and_are_imported(party):
    def save_them(table):
        for slug, name in (("blank", INVISIBLE[0]), ("twin", LIKE_ANN[0])):
            models.Seat.objects.create(campaign_id=table.id, slug=slug, name=name, role="player")

    seating.amend(party.id, save_them)
    assert LIKE_ANN[0] in Tab.of(party.gm).read()
    party.bob.do("say", text="/w GM psst")
    party.bob.do("say", text="/r 2d6+1 loot")
    file = party.gm.request("GET", "/export").content
    assert party.api.http.post("/api/v1/campaigns/import", content=file).is_success
