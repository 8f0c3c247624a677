"""A resistance roll that waits for its player is saved with the campaign."""

from combat.table.storage import store

STRONG = {"trait": "Strength", "difficulty": "Good"}
EFFECTS = [{"condition": {"name": "Wet"}, "resist": STRONG}]


def test_a_roll_that_waits_survives_a_restart_and_a_file(gm, imported):
    gm.add("Ada", seat=gm.join("Ann").seat)
    gm.do("add", sheet={"name": "Bart", "powers": [{"name": "Splash", "effects": EFFECTS}]})
    gm.do("set_options", options={"own_resistance": True, "typed_dice": True})
    before = store.current(gm.id).state
    gm.do("use", who="bart", power="Splash", targets=["ada"])
    assert store.read(gm.id).state == store.current(gm.id).state

    copy = imported(gm.export())
    copy.do("resist", who="ada", typed="0")
    assert [one.name for one in store.current(copy.id).state.combatants["ada"].conditions] == [
        "Wet"
    ]
    for _ in range(2):
        copy.do("undo")
    assert store.current(copy.id).state == before
