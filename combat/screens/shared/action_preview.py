"""What the action bar fetches for its open form: the odds, and how it stands with each foe."""

import math

from combat.rules.engine.aiming import Aim
from combat.rules.engine.command import Command, Preview
from combat.rules.engine.perception import AnyPerception
from combat.rules.fudge.odds import percent
from combat.rules.powers.preview import PowerPreview
from combat.rules.refusal import Refusal
from combat.rules.words import listed
from combat.screens.dialog import Dialog
from combat.screens.shared.face import face_of
from combat.screens.shared.powers_in_play.preview import aimed_power

_OUT_OF_REACH = "out of reach"
_MOVES = {"move", "place"}


class ActionPreview(Dialog):
    template = "table/action_preview.html"
    foretold: Preview
    problem: str = ""
    line: str = ""  # the target, its distance, the range and the cover
    badges: tuple[dict[str, str], ...] = ()  # for static/js/action_bar/aiming.js
    way: dict[str, object] | None = None  # of a move, for static/js/scene/ways.js


def action_preview(seen: AnyPerception, wanted: Command) -> Dialog:
    """The other foes keep their odds even when the chosen one would be refused."""
    try:
        foretold, problem = seen.foretell(wanted), ""
    except Refusal as refusal:
        foretold, problem = Preview(), refusal.reason
    if isinstance(foretold, PowerPreview):
        return aimed_power(seen, wanted, foretold)
    if wanted.do in _MOVES:
        refused = problem or foretold.note
        way: dict[str, object] = {"points": foretold.way, "problem": refused}
        return ActionPreview(foretold, problem, way=way)
    aims = seen.aims(wanted)
    named = {who for field, who in wanted.named() if field != "who"}
    chosen = [aim for aim in aims if aim.who in named]
    title = foretold.odds[0].title if foretold.odds else ""
    line = _line(seen, chosen) if chosen else title
    return ActionPreview(foretold, problem, line, tuple(_badge(seen, aim) for aim in aims))


def _distance(seen: AnyPerception, aim: Aim) -> str:
    if aim.distance is None:
        return ""
    # Rounded up, so that it never reads as within a range that it is past.
    whole = math.ceil(round(aim.distance, 2))
    return f"{whole} {seen.game.scale.units}" if whole > 1 else "touching"


def _line(seen: AnyPerception, chosen: list[Aim]) -> str:
    first, names = chosen[0], listed(seen.combatants[aim.who].name for aim in chosen)
    terms = (names, _distance(seen, first), _OUT_OF_REACH * first.is_out_of_reach, *first.terms)
    return " · ".join(filter(None, terms))


def _badge(seen: AnyPerception, aim: Aim) -> dict[str, str]:
    one = seen.combatants[aim.who]
    wound = one.worst_wound
    return {
        "who": aim.who,
        "chance": "" if aim.chance is None or aim.is_out_of_reach else percent(aim.chance),
        "distance": _distance(seen, aim),
        "wound": seen.game.ruleset.track.label(wound) if wound else "",
        "face": face_of(one).url,
        "cover": aim.cover,
        "whyNot": "no clear line" if aim.is_blocked else _OUT_OF_REACH * aim.is_out_of_reach,
    }
