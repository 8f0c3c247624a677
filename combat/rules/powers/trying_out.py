"""What a power or a hex would do to a sheet, at a table that holds only it and the user."""

from dataclasses import replace
from typing import Any

from combat.rules.chance import Script
from combat.rules.commands.combatants import bring_in
from combat.rules.engine.condition import Condition
from combat.rules.engine.game import AnyGame
from combat.rules.engine.options import Options
from combat.rules.engine.play import Play
from combat.rules.engine.runner import NO_SEATS
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.viewer import GM
from combat.rules.fudge.odds import Odds
from combat.rules.fudge.track import Wound
from combat.rules.powers.aims import Aimed
from combat.rules.powers.model import PowerAim
from combat.rules.powers.odds import CaughtOdds
from combat.rules.powers.preview import in_words


def try_out(
    game: AnyGame, options: Options, thing: Any, user: Sheet, target: Sheet | None
) -> tuple[CaughtOdds, Odds] | None:
    """With no target, on its user. Both are fresh, but for what it would heal or end.

    None if its effects branch too often to work out.
    """
    play = Play(game, game.new_state(options), GM, Script(), NO_SEATS)
    one = caster = bring_in(play, user.model_copy(update={"id": None}))
    if target:
        one = bring_in(play, target.model_copy(update={"id": None}))
    heals = sorted({e.heal for e in thing.effects if e.heal}, key=game.ruleset.track.rank)
    ends = {e.end_condition: None for e in thing.effects if e.end_condition}
    wounds, conditions = tuple(map(Wound, heals[-1:])), tuple(Condition(name=n) for n in ends)
    one = play.put(replace(one, wounds=wounds, conditions=conditions))
    aimed = Aimed(caster.id, PowerAim(shape="one" if target else "self"), named=(one.id,))
    odds = game.powers.odds_of(game, play, thing, aimed).caught.get(one.id)
    return (odds, in_words(one, odds)) if odds else None
