"""What the action bar is told to warn of."""

from combat.rules.engine.perception import perceive
from tests.rules.toys import playroom
from tests.support.rehearsal import ANN, BOB, Table, foe, hero


def loss(table, viewer=ANN):
    return perceive(table.game, table.state, viewer).loss


def test_a_repair_in_hand_is_lost_by_any_other_action():
    table = playroom.fight(
        playroom.toy("Bear", seat="ann"), playroom.toy("Doll"), playroom.foe("Moth")
    )
    table.wound("doll", "deep", part="legs")
    assert loss(table) is None
    table.repair("bear", "doll", "deep")
    assert loss(table).words == "That loses the repair of Doll, after 1 action."
    assert set(loss(table).commands) == {"attack", "check", "move", "repair"}
    assert loss(table, BOB) is None


def test_ending_a_turn_loses_the_attack_that_a_quick_draw_won():
    ada = hero("Ada", seat="ann", weapons=["Revolver"], skills={"Quick Draw": "Superb"})
    table = Table(ada, foe("Bart")).deal("AS KS")
    assert loss(table) is None
    table.do("quick_draw", "ada", weapon="Revolver", dice="0000")
    assert loss(table).commands == ("end_turn",)
    table.do("shoot", "ada", weapon="Revolver", mode="snap", targets=["bart"], luck=1)
    assert loss(table) is None


def test_ending_a_turn_loses_an_action_that_was_held():
    table = Table(hero("Ada", seat="ann"), foe("Bart")).deal("AS KS")
    table.do("hold", "ada")
    table.do("step_in", "ada")
    table.end_turns("bart")
    assert loss(table).words == "That throws away the action that was held."
    table.do("act", "ada", text="whistles")
    assert loss(table) is None
