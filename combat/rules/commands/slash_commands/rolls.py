"""The command for a typed roll: who rolls, and with which dice."""

import re
from collections.abc import Sequence
from typing import Any

from combat.rules.commands.chat import RollDice
from combat.rules.commands.checks import Check
from combat.rules.commands.ordinary_dice import MOST_DICE, MOST_SIDES, RollOrdinaryDice
from combat.rules.commands.slash_commands import names
from combat.rules.commands.slash_commands.formula import Formula, read_formula
from combat.rules.commands.slash_commands.hints import how_to_roll
from combat.rules.commands.slash_commands.keyboards import plain, typed_faces
from combat.rules.commands.slash_commands.traits import Traits
from combat.rules.engine.game import AnyGame
from combat.rules.engine.lookalikes import visible
from combat.rules.engine.play import AnyState
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Viewer
from combat.rules.fudge.dice import BASE_DICE
from combat.rules.fudge.ladder import FAIR
from combat.rules.refusal import Forbidden, Malformed
from combat.rules.words import listed

LONGEST_ROLL = 200
_AFTER_ROLLER = re.compile(r"(?:['\u2019]s)?[:, ]*")


def _traits(game: AnyGame, rollers: Sequence[Combatant]) -> Traits:
    return Traits(game, {trait: 0 for one in rollers for trait in one.sheet.listed_traits()})


def _named(text: str, cast: Sequence[Combatant]) -> tuple[list[Combatant], int]:
    """Those whom the text starts by naming, in full or else by a first name."""
    full = names.leading(text, (one.name for one in cast))
    if full.names:
        return [one for one in cast if one.name in full.names], full.end
    first = names.leading(text, (one.name.split()[0] for one in cast))
    return [one for one in cast if one.name.split()[0] in first.names], first.end


def _usual_rollers(state: AnyState, sender: Viewer, speaker: str | None) -> list[Combatant]:
    """The one spoken as, or else theirs whose turn it is; failing that, all of the sender's."""
    played: list[Combatant] = [one for one in state.combatants.values() if sender.controls(one)]
    if speaking := [one for one in played if one.id == speaker]:
        return speaking
    own = [one for one in played if not (sender.is_gm and one.seat) and one.status != "dead"]
    return [one for one in own if state.fight and one.id == state.fight.current] or own


def _rollers(
    game: AnyGame, state: AnyState, sender: Viewer, written: str, speaker: str | None
) -> tuple[list[Combatant], str]:
    """Who might be rolling, and the roll without their name."""
    text, usual = plain(written), _usual_rollers(state, sender, speaker)
    named, end = _named(text, [one for one in state.combatants.values() if sender.sight(one)])
    played = [one for one in named if sender.controls(one)]
    gap = _AFTER_ROLLER.match(text, end)
    rest = gap.end() if gap else end
    # "Good Boy Dodge" starts with a name, but "Good +1" with a level, even beside Good Boy.
    is_trait_next = bool(names.leading(text[rest:], _traits(game, played).known).names)
    trait_end = names.leading(text, _traits(game, usual).known).end
    if not named or trait_end > end or (trait_end == end and not (played and is_trait_next)):
        return usual, written
    if not played:
        raise Forbidden(f"{named[0].name} is not your character.", "text")
    if not re.match(r'\w|"', text[rest:]):
        raise Malformed(f"Say what {played[0].name} rolls. {how_to_roll(game)}", "text")
    return played, written[rest:]


def _ordinary_roll(game: AnyGame, formula: Formula) -> dict[str, Any]:
    if formula.basis or formula.fudge_dice is not None:
        raise Malformed(f"Numbered dice are rolled on their own. {how_to_roll(game)}", "text")
    if not all(0 < n <= MOST_DICE and 1 < d <= MOST_SIDES for n, d in formula.ordinary_dice):
        raise Malformed(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.", "text")
    dice = [{"count": count, "sides": sides} for count, sides in formula.ordinary_dice]
    return {"do": RollOrdinaryDice.do, "handfuls": dice, "total": plain(formula.typed) or None}


def _only_roller(
    game: AnyGame,
    state: AnyState,
    sender: Viewer,
    rollers: Sequence[Combatant],
    formula: Formula,
    trait: str,
) -> Combatant:
    played = [one for one in state.combatants.values() if sender.controls(one)]
    words = re.sub(r"(?i)^(?:for|as|by) ", "", plain(formula.words).strip(" .()"))
    after, end = _named(words, played)
    if after and end == len(words) and after != list(rollers):
        raise Malformed(
            f"Did you mean /roll {after[0].name} {trait}? If it is a label, put # before it.",
            "text",
        )
    if len(rollers) == 1:
        return rollers[0]
    choices = [f"/roll {one.name} {trait}" for one in (rollers or played)[:2]]
    if not choices:
        raise Malformed(f"You have no character to roll {trait}. {how_to_roll(game)}", "text")
    raise Malformed(f"Say who rolls, as in {listed(choices, 'or')}.", "text")


def read_roll(
    game: AnyGame, state: AnyState, sender: Viewer, written: str, speaker: str | None
) -> dict[str, Any]:
    written = " ".join(visible(written).split())
    if len(written) > LONGEST_ROLL:
        raise Malformed(f"That roll is too long: the most is {LONGEST_ROLL} characters.", "text")
    rollers, written = _rollers(game, state, sender, written, speaker)
    formula = read_formula(written, _traits(game, rollers))
    basis, count = formula.basis, formula.fudge_dice
    trait = basis.name if basis and not basis.is_level else ""
    if formula.difficulty and not trait:
        cause = "Only a trait is rolled against a difficulty."
        raise Malformed(f"{cause} {how_to_roll(game)}", "text")
    command: dict[str, Any] = {"modifier": formula.modifier, "label": formula.label}
    if formula.ordinary_dice:
        return command | _ordinary_roll(game, formula)
    if count not in {None, BASE_DICE} and (trait or formula.typed):
        raise Malformed(f"A trait, or a typed result, takes {BASE_DICE}dF.", "text")
    command["typed"] = typed_faces(formula.typed)
    if not trait:
        count = BASE_DICE if count is None else count
        return command | {"do": RollDice.do, "count": count, "level": basis and basis.name}
    return command | {
        "do": Check.do,
        "who": _only_roller(game, state, sender, rollers, formula, trait).id,
        "trait": trait,
        "difficulty": formula.difficulty or game.ruleset.ladder.word(FAIR),
        "free": sender.is_gm,
    }
