"""What an attack is worth, by the same odds that a player is shown."""

from collections.abc import Mapping
from dataclasses import replace

from combat.rules.engine.sides import side_of
from combat.rules.engine.viewer import is_veiled
from combat.rules.fudge.track import DEAD, Track
from combat.rules.fudge.worth import Memo, expected
from combat.rules.memo import memoized
from combat.rules.plain_fudge.attacks.attack import in_melee
from combat.rules.plain_fudge.attacks.attempt import Attempt
from combat.rules.plain_fudge.attacks.reach import Difficulty
from combat.rules.plain_fudge.attacks.strike import Strike
from combat.rules.plain_fudge.sheet import Sheet, Weapon
from combat.rules.plain_fudge.state import Combatant, State

_SCRATCH = 0.25  # of a step, since it hampers nobody and there are several boxes for it
_known: Memo[float] = Memo()


@memoized
def wound_worth(track: Track) -> Mapping[str, float]:
    """As a share of putting someone out of the fight."""
    steps = track.rank(track.down_at)
    worth = {level: min(1, (rank or _SCRATCH) / steps) for rank, level in enumerate(track.levels)}
    return worth | {DEAD: 1}


@memoized
def _anybody(sheet: Sheet) -> Sheet:
    return type(sheet)(name="Anybody", side=sheet.side)


def worth_of(
    state: State, one: Combatant, weapon: Weapon, target: Combatant, difficulty: int = 0
) -> float:
    """From what its side knows. A mysterious foe is taken to be an ordinary one."""
    if is_veiled(target):
        target = replace(target, sheet=_anybody(target.sheet), mysterious=False, hidden=False)
    strike = Strike(one, weapon, target)
    attempt = (
        Attempt(strike, 0, Difficulty(difficulty)) if weapon.range else in_melee(state, strike)
    )
    if (known := attempt.known_to(side_of(one))) is None:
        return 0
    track = one.sheet.ruleset.track
    marked = tuple(wound.level for wound in known.strike.target.wounds)
    key = track, known.contest(), strike.factor, marked
    if (worth := _known.get(key)) is None:
        worth = _known.keep(key, expected(known.odds(), wound_worth(track)))
    return worth
