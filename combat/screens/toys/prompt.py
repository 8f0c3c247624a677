"""The answer to "what do I do now?" for one seat."""

from dataclasses import dataclass

from combat.rules.commands.fights import EndTurn
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.ruleset import ACTIONS
from combat.screens.dialog import Builders, OnDemand
from combat.screens.fragment import Fragment, Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.acting import Acting, acting
from combat.screens.shared.prompt import FightDecided, Headline, fight_decided, whose_turn
from combat.screens.toys.actions.on_demand import on_demand, while_acting
from combat.screens.toys.turn import FORM_PARTS, Turn, turn

PARTS: Builders = {"turn": while_acting(turn), **FORM_PARTS}


@dataclass(frozen=True)
class HurtToys(Fragment):
    """Between fights, those that could do with a repair."""

    template = "toys/hurt_toys.html"
    toys: tuple[tuple[str, str], ...]  # each id with its name


@dataclass(frozen=True)
class ActionsLeft(Partial):
    template = "toys/actions_left.html"
    out_of = ACTIONS

    left: int


@dataclass(frozen=True)
class ActFor(Partial):
    """For a GM who is not expected to play this turn."""

    template = "toys/act_for.html"
    who: str
    name: str
    turn: OnDemand

    @property
    def end(self) -> Payload:
        return command(EndTurn, who=self.who)


@dataclass(frozen=True)
class Prompt(Fragment):
    template = "toys/prompt.html"
    headline: Headline
    waits_for: str | None = None  # a seat, which is marked while it is away
    actions: ActionsLeft | None = None
    turn: Turn | None = None
    act_for: ActFor | None = None
    acting: Acting | None = None


def prompt(seen: Perception) -> tuple[Partial, ...]:
    if not seen.is_fight:
        hurt = tuple(
            (one.id, one.name)
            for one in seen.combatants.values()
            if one.is_hero and one.worst_wound and not one.is_dead
        )
        return (HurtToys("hurt", hurt),) if hurt else ()
    decided = fight_decided(seen)
    return (decided, _in_a_fight(seen, decided)) if decided else (_in_a_fight(seen, None),)


def announcement(seen: Perception) -> str:
    return _headline(seen, None).words


def _headline(seen: Perception, decided: FightDecided | None) -> Headline:
    if seen.current:
        return whose_turn(seen, seen.current)
    return Headline("Nobody is standing" if decided and decided.is_deserted else "The GM is acting")


def _in_a_fight(seen: Perception, decided: FightDecided | None) -> Prompt:
    one, headline = seen.current, _headline(seen, decided)
    if one is None or not one.is_controlled:
        return Prompt("prompt", headline, one.seat if one else None)
    actions, plays = ActionsLeft(seen.actions_left(one)), seen.plays(one)
    face = acting(seen, one)
    if plays and not decided and (options := seen.action_options()):
        return Prompt("prompt", headline, actions=actions, turn=turn(seen, options), acting=face)
    act_for = ActFor(one.id, one.name, on_demand("turn", seen, one.id))
    return Prompt(
        "prompt", headline, None if plays else one.seat, actions, act_for=act_for, acting=face
    )
