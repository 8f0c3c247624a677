"""What is shown of a power as it is aimed: whom it catches, each with their odds."""

from fractions import Fraction

from combat.rules.engine.command import Command
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.sides import opposed_to
from combat.rules.fudge.odds import Odds, percent
from combat.rules.powers.first_aim import is_friendly
from combat.rules.powers.preview import PowerPreview
from combat.rules.powers.resolving import some_names
from combat.screens.dialog import Dialog


class AimedPower(Dialog):
    template = "table/powers/preview.html"
    foretold: PowerPreview
    line: str
    warning: str
    chance: Fraction | None  # for the button
    marks: tuple[dict[str, object], ...]  # for static/js/scene/areas.js


def _outcome(odds: Odds | None) -> str:
    """In a word or two, for a token."""
    if odds is None:
        return ""
    if not odds.bands and odds.also:
        return f"{percent(odds.also[0].chance)} {odds.also[0].label}"
    return f"{percent(odds.chance)} {odds.of}"


def aimed_power(seen: AnyPerception, wanted: Command, foretold: PowerPreview) -> AimedPower:
    sent = vars(wanted)
    user = seen.combatants[sent["who"]]
    caught: list[AnySeen] = [seen.combatants[w] for w in foretold.caught if w in seen.combatants]
    power = next((o.power for o in seen.offers(user) if sent.get(o.field) == o.name), None)
    harms = power is not None and bool(power.effects) and not is_friendly(power)
    spared = [one for one in caught if harms and one.side != opposed_to(user.side)]
    meant = some_names([one.name for one in caught if one not in spared])
    if power is None or power.aim.shape in {"self", "one"}:
        line = f"On {meant}" if meant else ""
    else:
        line = f"Catches {meant}" if meant else "Catches nobody in sight" * (not spared)
    names = some_names([one.name for one in spared])
    each = {odds.who: odds for odds in foretold.odds if odds.who}
    overall = [odds for odds in foretold.odds if not odds.is_astray]
    is_one_figure = bool(overall) and (not overall[0].who or len(overall) == 1)
    return AimedPower(
        foretold=foretold,
        line=line,
        warning=names and f"It would hit {names}{' too' * bool(meant)}!",
        chance=overall[0].chance if is_one_figure else None,
        marks=tuple(
            {"who": one.id, "odds": _outcome(each.get(one.id)), "isFriend": one in spared}
            for one in caught
        ),
    )
