"""The answer to "what do I do now?" for one seat."""

from combat.rules.toys.perception.table import Perception
from combat.rules.toys.ruleset import ACTIONS
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.ranked_turns.prompt import in_a_fight
from combat.screens.toys.turn import turn


class HurtToys(Fragment):
    """Between fights, those that could do with a repair."""

    template = "toys/hurt_toys.html"
    toys: tuple[tuple[str, str], ...]  # each id with its name


class ActionsLeft(Partial):
    template = "toys/actions_left.html"
    out_of = ACTIONS

    left: int


def prompt(seen: Perception) -> tuple[Partial, ...]:
    if not seen.is_fight:
        hurt = tuple(
            (one.id, one.name)
            for one in seen.combatants.values()
            if one.is_hero and one.worst_wound and not one.is_dead
        )
        return (HurtToys("hurt", hurt),) if hurt else ()
    return in_a_fight(
        seen,
        lambda one: ActionsLeft(seen.actions_left(one)),
        lambda: turn(seen, options) if (options := seen.action_options()) else None,
    )
