"""The two actions of a turn."""

from combat.rules.engine.command import OwnCommand
from combat.rules.toys.repairs.under_way import abandon
from combat.rules.toys.ruleset import ACTIONS
from combat.rules.toys.state import Play


class Action(OwnCommand):
    turn_bound = True
    end_turn: bool = False

    def spend(self, play: Play, actions: int = 1) -> None:
        fight = play.running
        fight.spent = {**fight.spent, self.who: fight.spent.get(self.who, 0) + actions}
        if self.end_turn or fight.spent[self.who] == ACTIONS:
            fight.close_turn()

    def take_action(self, play: Play) -> None:
        """Spend an action on anything but a repair in hand, which is then lost."""
        abandon(play, self.who)
        self.spend(play)
