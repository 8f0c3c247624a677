"""What waits for an answer, or for a reroll, is saved with the campaign."""

from combat.rules.chance import Script
from combat.table.commands import submission
from combat.table.storage import store


def test_requests_and_the_latest_roll_survive_a_restart_and_a_file(gm, imported):
    ann = gm.join("Ann")
    gm.add("Ada", seat=ann.seat)
    gm.do("set_options", options={"approve_edits": True})
    for _ in range(2):
        gm.do("award", combatants=["ada"], points=3, chip="white")
    ann.do("buy", who="ada", extra="small_gift", name="Brave")
    ann.do("edit", who="ada", sheet={"armour": 2})
    ann.do("check", who="ada", trait="Sneak", difficulty="Fair")
    assert store.read(gm.id).state == store.current(gm.id).state

    copy = imported(gm.export())
    assert copy.send({"do": "improve", "who": "ada", "trait": "Sneak"}).status_code == 409
    copy.do("reroll", who="ada")
    copy.do("approve_purchase", who="ada", name="Brave")
    copy.do("approve_edit", who="ada")
    ada = store.current(copy.id).state.combatants["ada"]
    assert (ada.chips, ada.sheet.bounty, ada.sheet.armour) == ((), 1, 2)
    for _ in range(3):
        copy.do("undo")
    assert store.current(copy.id).state == store.current(gm.id).state


def test_a_recap_tells_only_the_outcome_that_stands(gm, monkeypatch):
    gm.add("Ada")
    for _ in range(2):
        gm.do("give_chip", who="ada", chip="white")
    monkeypatch.setattr(submission, "_LUCK", Script(dice="---- ++++"))
    gm.do("check", who="ada", trait="Agility", difficulty="Fair")
    gm.do("say", text="Oh no")
    gm.do("reroll", who="ada")
    assert [word in gm.get("recap/0.md").text for word in ("a bust", "an Ace")] == [False, True]
    gm.do("undo")
    assert [word in gm.get("recap/0.md").text for word in ("a bust", "an Ace")] == [True, False]
