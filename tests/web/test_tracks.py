"""Tracks, a chase and a duel are saved, undone, exported and recapped like all else."""

from combat.table.storage import store
from tests.support.party import Tab

PARTS = ("tracks", "chase", "duel")


def kept(seat):
    view = seat.view()
    return {part: view.get(part) for part in PARTS}


def test_they_last(either):
    gm = either.gm
    assert "tracks.css" not in Tab.of(either.ann).read()
    gm.do("add_track", name="<b>Fuse", steps=1, countdown=True)
    gm.do("add_track", name="Doom", secret=True)
    gm.do("ask_roll", combatants=["ace"], trait="Juggling", difficulty="Fair", track="Doom")
    gm.do("start_chase", quarry="rat", pursuer="ace", trait="Juggling")
    if either.rules == "deadlands":
        for who in ("ace", "rat"):
            gm.do("edit", who=who, sheet={"weapons": ["Revolver"]})
        gm.do("start_duel", who="ace", target="rat")
        gm.do("duel_roll", who="rat", stage="stare")
    before = kept(gm)
    gm.do("remove_track", track="Doom")
    gm.do("end_chase")
    gm.do("rename_track", track="<b>Fuse", name="Wick")
    gm.do("undo")
    gm.do("undo")
    gm.do("undo")
    store.remember(store.read(either.id))  # as after a restart
    assert kept(gm) == before == kept(either.api.import_campaign(gm.export()))

    gm.do("step_track", track="<b>Fuse")
    gm.do("move_runner", who="ace", spaces=2)
    tab = Tab.of(either.ann)
    page, history = tab.read(), tab.read("history")
    assert "&lt;b&gt;Fuse has run out" in page
    assert "Ace has caught Rat" in page
    assert "Doom" not in page + history + str(either.ann.log()) + str(either.ann.view())


def test_a_file_with_a_track_past_its_end_is_refused(party):
    party.gm.do("add_track", name="Fuse")
    file = party.gm.export()
    file["setting"]["tracks"][0]["taken"] = 9
    response = party.api.http.post("/api/v1/campaigns/import", json=file)
    assert response.status_code == 400
    assert "past its last step" in response.text
