import json

import pytest

from combat.rules.games import GAMES


@pytest.mark.parametrize("rules", list(GAMES))
def test_a_player_takes_their_character_to_another_campaign(rules, open_campaign):
    ann, new_ann = open_campaign(rules).join("Ann"), open_campaign(rules).join("Ann")
    hero = GAMES[rules].ready_made[0].name
    ann.do("add", ready_made=hero, sheet={"id": "mine", "private_notes": "Afraid of owls"})
    file = ann.get("character/export", who="mine").content
    assert new_ann.post("character/import", file.decode().encode("utf-16")).status_code == 204
    (one,) = new_ann.view()["combatants"].values()
    assert (one["seat"], one["private_notes"]) == (new_ann.seat, "Afraid of owls")
    assert new_ann.api(f"/characters/{one['id']}/export").content == file


def test_a_player_gets_no_file_of_anyone_else_and_learns_nothing_of_the_hidden(gm):
    ann = gm.join("Ann")
    gm.add("Doc")
    gm.add("Lurker", "foes", hidden=True)
    assert ann.api("/characters/doc/export").status_code == 403
    hidden, unknown = (ann.api(f"/characters/{who}/export") for who in ("lurker", "nobody"))
    assert (hidden.status_code, hidden.text) == (unknown.status_code, unknown.text)
    foe = gm.api("/characters/lurker/export").content
    assert ann.post("character/import", foe).status_code == 403
    url = f"/api/v1/campaigns/{gm.id}/characters/import"
    assert gm.client.post(url, foe, "application/json").json()["ok"]


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({"rules": "toys"}, "That character is for Accursed Toys"),
        ({"version": 7}, "newer version"),
        ({"format": "phudge-campaign"}, "Import it on the front page"),
        ({"sheet": {"name": "Doc", "armour": 99}}, "At sheet.armour"),
    ],
)
def test_a_bad_character_file_names_the_cause(gm, change, sentence):
    file = {"format": "phudge-character", "version": 1, "rules": "deadlands", "sheet": {}}
    assert sentence in gm.post("character/import", json.dumps(file | change).encode()).text
    assert gm.view()["combatants"] == {}
