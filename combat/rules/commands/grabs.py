"""Holding someone after a grab has hit, and all the ways in which that ends. It is our ruling."""

from dataclasses import replace

from combat.rules.commands.conditions import end_condition, give_condition
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.condition import Grip
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.state import Combatant
from combat.rules.engine.usual_conditions import HELD
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.model import Resistance
from combat.rules.powers.modifiers import is_stunned
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import distance


def grab_note(strength: str) -> str:
    return f"It does no damage. A hit holds them, until their {strength} breaks free."


GRAB_NOTE = grab_note("Strength")


class Gripped(Event, kind="gripped"):
    rule = "grabs"
    target: str
    difficulty: int
    trait: str = "Strength"

    def line(self, ladder: Ladder) -> Line:
        way_out = f"it takes {ladder.word(self.difficulty)} {self.trait} to break free"
        return self.saying(f"takes hold of {self.target}", way_out)


class Released(Event, kind="released"):
    says = "lets go of {target}"
    rule = "grabs"
    target: str


def take_hold(play: AnyPlay, who: str, target: str) -> None:
    """The grabber rolls Strength, which whoever is held must reach to break free."""
    grabber, ladder = play.combatants[who], play.game.ruleset.ladder
    roll = play.game.powers.roll(play, who, trait := play.game.conditions.strength, None)
    difficulty = min(max(roll.result, ladder.lowest), ladder.highest)
    name = play.combatants[target].name
    event = Gripped(
        who=grabber.name, rolls=(roll,), target=name, difficulty=difficulty, trait=trait
    )
    play.tell(event, grabber, play.combatants[target])
    way_out = Resistance(trait=trait, difficulty=ladder.word(difficulty))
    terms = play.game.conditions.by_name(HELD).model_copy(update={"shake_off": way_out})
    if give_condition(play, target, terms):
        held = play.combatants[target]
        apart = distance(grabber, held)
        reach = None if apart is None else max(apart, 2 * play.game.scale.close)
        play.put(replace(held, grip=Grip(by=who, reach=reach)))


def _still_holds(state: AnyState, held: Combatant, grip: Grip) -> bool:
    grabber = state.combatants.get(grip.by)
    if grabber is None or not grabber.is_up or grabber.gave_up or is_stunned(grabber):
        return False
    is_near = grip.reach is None or (distance(grabber, held) or 0) <= grip.reach
    return is_near and held.status != "dead" and held.gave_up != "fled"


def loosen_grips(play: AnyPlay) -> None:
    """End each hold whose grabber has fallen, is stunned, has given up or has left."""
    for one in [one for one in play.combatants.values() if one.grip]:
        if not _still_holds(play, one, one.grip):
            end_condition(play, one.id, HELD)


class LetGo(OwnCommand):
    """It takes no action, and can be done at any time."""

    do = "let_go"
    held: Id

    def run(self, play: AnyPlay) -> None:
        one, held = play.combatants[self.who], play.sender.find(play.combatants, self.held, "held")
        if held.grip is None or held.grip.by != self.who:
            raise Refusal(f"{one.name} is not holding {held.name}.", "held")
        play.tell(Released(who=one.name, target=held.name), one, held)
        end_condition(play, held.id, HELD)
