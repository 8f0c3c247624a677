"""What follows every command in a fight, until somebody has to decide something."""

from combat.rules.deadlands.initiative import complex_actions, deal, turns
from combat.rules.deadlands.state import Play


def settle_turns(play: Play) -> None:
    while play.fight:
        turns.drop_the_fallen(play)
        deal.settle_cards(play)
        if turns.open_turn(play) or complex_actions.settle_declaration(play):
            continue
        if not (turns.move_on(play) or turns.open_turn(play)):
            return
