"""What each seat is shown: in its view, panels, dialogs, log, odds and refusals."""

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.refusal import Refusal
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero

OTHERS = pytest.mark.parametrize("other", [BOB, WATCHER], ids=lambda viewer: viewer.role)
GUN = {"name": "Revolver", "state": "drawn"}
BART = {
    "attributes": {"Health": "Amazing"},
    "skills": {"Embroidery": "Great", "Fightin'": "Good"},
    "weapons": [GUN, "Derringer"],
    "gifts": [{"name": "Brass knuckles", "trait": "Fightin'"}],
    "notes": "Owes money",
    "armour": 1,
}


def saloon(*more, **bart):
    ada = hero("Ada", seat="ann", weapons=[GUN], private_notes="A spy")
    return Table(ada, hero("Doc", seat="bob"), foe("Bart", **BART, **bart), *more)


def has_card(table, viewer, card):
    return repr(card) in table.shown_to(viewer)


@OTHERS
def test_a_hand_is_its_owners_and_what_is_discarded_stays_unseen(other):
    table = saloon()
    table.do("start", deal=True, dice="0000 0000 0000", cards="5H KS 9D 8D 3C QH")
    table.do("keep", "ada", card="KS", by=ANN)
    assert [has_card(table, viewer, "5H") for viewer in (GM, ANN)] == [True, True]
    assert not any(has_card(table, other, card) for card in ("5H", "KS", "3C", "QH"))
    ada = table.view(other)["combatants"]["ada"]
    assert (ada["hand_size"], ada["chosen"]) == (2, True)
    assert table.view(other)["order"] == ["ada", "doc", "bart"]
    table.do("keep", "doc", card="9D")
    assert [has_card(table, other, c) for c in ("5H", "KS", "3C", "QH")] == [False, True] * 2


@OTHERS
def test_a_joker_in_a_hand_changes_nothing_that_others_see(other):
    def shown(cards):
        table = saloon()
        table.do("start", deal=True, dice="0000 0000 0000", cards=f"{cards} 9D 8D 3C QH")
        return table.shown_to(other)

    assert shown("5H RJ") == shown("5H KS")


def test_trying_to_keep_anothers_card_tells_nothing_of_the_hand():
    table = saloon()
    table.do("start", deal=True, dice="0000 0000 0000", cards="5H KS 9D 8D 3C QH")
    reasons = {table.refuses("keep", "ada", card=card, by=BOB).reason for card in ("5H", "6H")}
    assert reasons == {"Ada is not your character."}


def test_the_deck_and_the_pot_are_the_marshals():
    table = saloon().deal("AS KS QS")
    assert set(table.view()) - set(table.view(ANN)) == {"deck", "pot", "marshal_chips"}


@OTHERS
def test_chips_and_private_notes_are_their_owners(other):
    table = saloon().deal("AS KS QS")
    table.do("wound", "ada", level="hurt")
    table.do("give_chip", "ada", chip="legend")
    table.do("give_chip", "ada", chip="blue")
    table.do("spend_chip", "ada", chip="blue", on="roll", by=ANN)
    table.do("edit", "ada", sheet={"private_notes": "A double spy"}, by=ANN)
    for secret in ("'legend'", "'blue'", "spy"):
        assert secret in table.shown_to(ANN)
        assert secret not in table.shown_to(other)
    assert table.view(other)["combatants"]["ada"]["wounds"]["hurt"] == 1


def test_the_odds_of_interrupting_leave_out_anothers_chip_and_a_foes_agility():
    table = saloon().deal("KS AS QS")
    table.do("hold", "doc")
    odds = table.preview("interrupt", "doc", by=BOB).odds
    table.do("give_chip", "ada", chip="legend")
    table.do("spend_chip", "ada", chip="legend", on="roll")
    assert table.preview("interrupt", "doc", by=BOB).odds == odds
    assert table.preview("interrupt", "doc").odds != odds
    table.end_turns("ada")
    assert table.preview("interrupt", "doc", by=BOB).odds == ()


def test_of_a_foe_players_see_its_outside_and_its_defences():
    table = saloon().deal("QS KS AS")
    table.do("strike", "bart", target="ada", dice="0000")
    table.do("wind", "bart", amount="3d12")
    table.do("wound", "bart", level="hurt")
    assert table.view(ANN)["combatants"]["bart"] == {
        "id": "bart",
        "name": "Bart",
        "side": "foes",
        "group": "",
        "status": "up",
        "at": None,
        "card": "AS",
        "bust": False,
        "holding": False,
        "fighting": True,
        "sits_out": False,
        "surprised": False,
        "gave_up": None,
        "worst_wound": "hurt",
        "conditions": [],
        "weapons": {"Revolver": {"state": "drawn"}},
        "parry": "Good",
        "health": "Amazing",
        "armour": 1,
    }
    for secret in ("Embroidery", "Derringer", "knuckles", "Owes", "3d12"):
        assert secret not in table.shown_to(ANN)


def test_a_mysterious_foes_sheet_makes_no_difference_to_what_players_are_shown():
    def shown(**sheet):
        table = saloon(mysterious=True)
        table.do("edit", "bart", sheet=sheet)
        table.deal("AS KS QS")
        seen = [
            table.preview("strike", "ada", target="bart", by=ANN),
            table.preview("shoot", "ada", weapon="Revolver", targets=["bart"], by=ANN),
            table.shown_to(ANN),
        ]
        table.do("strike", "ada", target="bart", dice="++++")
        table.do("damage", targets=["bart"], level="Terrible")
        return [*seen, table.shown_to(ANN)]

    assert shown(armour=9) == shown(armour=8, skills={}, attributes={"Health": "Superb"})


def test_a_mysterious_foes_rolls_show_only_dice_and_outcome():
    table = saloon(mysterious=True).deal("QS KS AS")
    table.do("strike", "bart", target="ada", dice="-000")
    event = next(event for event in table.events(ANN) if event.kind == "deadlands.attacked")
    assert event.rolls[0].working(table.game.ruleset.ladder) == "dice 0 = Good"
    assert (event.wound, event.impact, event.margin) == ("hurt", None, None)


def test_a_table_with_a_hidden_foe_looks_like_one_without():
    plain, haunted = saloon(), saloon(foe("Lurker", hidden=True, weapons=["Knife"]))
    plain.deal("KS QS JS")
    haunted.deal("KS QS JS AS")
    assert haunted.view(ANN)["current"] is None
    haunted.do("check", "lurker", trait="Sneak", difficulty="Fair", dice="0000")
    haunted.do("wound", "lurker", level="hurt")
    haunted.do("add_condition", "lurker", name="Damp")
    haunted.do("ask_roll", combatants=["lurker"], trait="Health", difficulty="Fair")
    haunted.do("give_chip", "lurker", chip="red")
    haunted.do("spend_chip", "lurker", chip="red", on="roll")
    haunted.do("medicine", "lurker", target="lurker", dice="0000 0")
    haunted.end_turns("lurker")
    for table in (plain, haunted):
        table.end_turns("ada", "doc", "bart")
    haunted.do("hold", "lurker")
    haunted.version = plain.version
    assert haunted.shown_to(ANN) == plain.shown_to(ANN)
    shot = {"weapon": "Revolver", "targets": ["bart"], "by": ANN}
    assert haunted.preview("shoot", "ada", **shot) == plain.preview("shoot", "ada", **shot)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "strike", "who": "ada", "target": "lurker"},
        {"do": "shoot", "who": "ada", "weapon": "Revolver", "targets": ["bart", "lurker"]},
        {"do": "standing_answer", "who": "ada", "ask": "about", "target": "lurker"},
        {"do": "end_turn", "who": "lurker"},
        {"do": "claim", "who": "lurker"},
        {"do": "remove", "who": "lurker"},
    ],
    ids=lambda command: command["do"],
)
def test_naming_a_hidden_foe_is_like_naming_nobody(command):
    def answers(table):
        with pytest.raises(Refusal) as previewed:
            table.preview(command["do"], **command, by=ANN)
        return repr((previewed.value, table.refuses(command["do"], **command, by=ANN)))

    haunted = saloon(foe("Lurker", hidden=True)).deal("AS KS QS JS")
    assert answers(haunted) == answers(saloon().deal("AS KS QS"))


def test_a_player_is_not_told_that_a_hidden_foes_id_is_taken():
    table = saloon(foe("Lurker", hidden=True))
    table.do("add", sheet={"id": "lurker", "name": "Zeke"}, by=ANN)
    assert (table["lurker"]["name"], table["zeke"]["seat"]) == ("Lurker", "ann")


def test_attacking_reveals_a_hidden_foe():
    table = saloon(hidden=True).deal("QS KS AS")
    table.do("strike", "bart", target="ada", dice="0000")
    assert table.view(ANN)["current"] == "bart"
    assert "Bart comes out of hiding" in table.log(ANN)
