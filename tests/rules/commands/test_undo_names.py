"""What an undo is called."""

from combat.rules.commands.undo import action_first
from tests.support.fog import BACK_ROOM, DOORWAY, FAR_CORNER, in_the_house


def test_opening_a_door_is_not_named_after_the_foes_that_it_renumbers():
    table = in_the_house()
    table.do("add", ready_made="Bandit", count=2, at=BACK_ROOM)
    first, second = list(table.state.combatants)[1:]
    for who, to in {first: FAR_CORNER, second: BACK_ROOM, "ace": DOORWAY}.items():
        table.do("place", who, to=to)
    told = table.do("door", "ace", wall="door", state="open")
    assert "Bandit 2 is now called Bandit 1" in table.log()
    line = action_first("door", told)[0].event.line(table.game.ruleset.ladder)
    assert str(line) == "Ace opens a door"
