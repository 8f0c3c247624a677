"""Getting up from Prone. It is our ruling."""

from combat.rules.commands.conditions import end_condition
from combat.rules.commands.fights import why_not_turn
from combat.rules.commands.wounds import why_not_up
from combat.rules.engine.command import OwnCommand, Preview
from combat.rules.engine.events import Event
from combat.rules.engine.fields import fold
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.engine.usual_conditions import PRONE
from combat.rules.powers.modifiers import conditions_of
from combat.rules.refusal import refuse_if


class StoodUp(Event, kind="stood_up"):
    says = "stands up"
    rule = "conditions"


def why_not_get_up(one: Combatant) -> str | None:
    """By its conditions alone, whoever's turn it is."""
    prone = next((c for c in one.conditions if fold(c.name) == fold(PRONE)), None)
    if prone is None:
        return f"{one.name} has not been knocked {PRONE}."
    if prone.shake_off:
        return f"It takes a roll of {prone.shake_off.trait} for {one.name} to get up."
    if any(c.stunned or c.move == 0 for c in conditions_of(one)):
        return f"{one.name} cannot move just now."
    return None


def _why_not_stand(play: AnyPlay, who: str) -> str | None:
    one = play.combatants[who]
    if reason := why_not_get_up(one):
        return reason
    if not play.is_fighting(who):
        return why_not_up(one)
    return why_not_turn(play, who) or play.game.turns.why_not_move(play, who)


class StandUp(OwnCommand):
    """In a fight it takes the place of a move."""

    do = "stand_up"
    turn_bound = True

    def run(self, play: AnyPlay) -> None:
        refuse_if(_why_not_stand(play, self.who))
        one = play.combatants[self.who]
        play.tell(StoodUp(who=one.name), one)
        end_condition(play, self.who, PRONE)
        if play.is_fighting(self.who):
            play.game.turns.spend_move(play, self.who)

    def preview(self, play: AnyPlay) -> Preview:
        refuse_if(_why_not_stand(play, self.who))
        cost = ", in place of a move" if play.is_fighting(self.who) else ""
        return Preview(button=f"Stand up{cost}")
