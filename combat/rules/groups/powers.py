"""A member's power, where that is worth more than its attack."""

from typing import TYPE_CHECKING

from combat.rules.engine.command import Command
from combat.rules.engine.fields import read
from combat.rules.engine.group_plan import Step
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.state import Combatant
from combat.rules.powers.commands import Use
from combat.rules.scenes.mat import distance
from combat.rules.tactics.choosing import Choice, Limits, best_power, ready_powers
from combat.rules.tactics.hooks import AnyTactics

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

_OUT_OF_REACH = 0.5  # the share of its worth that an attack has, if it must wait for a later turn


def tactics_for(game: "AnyGame", one: Combatant) -> AnyTactics | None:
    """None unless it has a power that a plan could use. A free one is left to the GM."""
    tactics = game.groups.tactics(game) if game.groups.tactics else None
    ready = ready_powers(tactics, one) if tactics else ()
    return tactics if any(power.takes == "action" for power in ready) else None


def has_power_for(game: "AnyGame", state: AnyState, one: Combatant, target: Combatant) -> bool:
    """This turn, whatever its attacks are worth."""
    tactics, limits = tactics_for(game, one), Limits(0, game.groups.reach(one).pace, target.id)
    return bool(tactics and best_power(tactics, state, one, limits))


def _choice(play: AnyPlay, one: Combatant, target: Combatant, step: Step) -> Choice | None:
    game, rules = play.game, play.game.groups
    if not (step.powers and (tactics := tactics_for(game, one)) and rules.can_use(play, one.id)):
        return None
    pace = (game.turns.reach(play, one.id) or 0) if step.move == "closer" else 0
    to_beat = tactics.attack_worth(play, one, target) * rules.can_harm(play, one, target)
    if (distance(one, target) or 0) > rules.reach(one).attack + pace:
        to_beat *= _OUT_OF_REACH
    return best_power(tactics, play, one, Limits(to_beat, pace, target.id))


def power_action(play: AnyPlay, one: Combatant, target: Combatant, step: Step) -> Command | None:
    """A power that catches the target or mends a friend, or the move that has to come first."""
    if (choice := _choice(play, one, target, step)) is None:
        return None
    if choice.after_move:
        return play.game.groups.move(one.id, choice.after_move)
    return read(play.game.command_named[Use.do], {"who": one.id, **choice.arguments})
