"""The dialog that draws a character."""

from combat.screens.deadlands.dialogs.create import Draw
from tests.support.rehearsal import ANN, BOB, Table
from tests.support.screens import ask_for


def test_the_best_cards_go_first_and_the_worst_that_may_go_is_discarded():
    table = Table()
    table.do("draw_character", by=ANN, cards="2C 9H AS 3D QS 5H 4C 4D 4H 4S 6C RJ")
    dialog = ask_for(table.game, table.state, ANN, "create")
    assert [card.code for _, card in dialog.attributes] == ["AS", "QS", "9H", "5H", "2C"]
    assert dialog.discard.code == "3D"
    assert "a Joker has turned up" in dialog.__html__()
    assert ask_for(table.game, table.state, BOB, "create") == Draw()
