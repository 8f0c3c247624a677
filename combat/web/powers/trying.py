"""The editor's live account of what a power would do, to a sheet that the seat may know."""

from typing import Any

from msgspec.structs import replace

from combat import models
from combat.rules.engine.fields import fold, read
from combat.rules.engine.sheet import Sheet, unnumbered
from combat.rules.fudge.ladder import FAIR
from combat.rules.fudge.odds import Odds, percent
from combat.rules.fudge.track import wound_label
from combat.rules.powers.model import Power
from combat.rules.powers.odds import CaughtOdds
from combat.rules.powers.trying_out import try_out
from combat.rules.words import listed
from combat.screens.shared.power_editor.blanks import Blank, Choice, Values
from combat.screens.shared.power_editor.dialog import EditorSentences
from combat.web.powers.subjects import Subject

_ORDINARY = Choice("ordinary", "someone ordinary at everything", "someone ordinary")


def tried(shown: EditorSentences, subject: Subject, thing: Any, values: Values) -> EditorSentences:
    seen, is_power = subject.request.perception, isinstance(thing, Power)
    if not thing.effects or (is_power and thing.when == "always"):
        return shown
    if not (seen.options.show_odds or subject.seat.is_gm):
        return shown
    trait = (thing.roll.trait if thing.roll else "") if is_power else thing.name
    user, target, sheets = subject.owner or _ordinary(subject, trait), None, None
    if not (thing.aim and thing.aim.shape == "self"):
        sheets = _sheets(subject, values.get("tried", ""))
        target = _sheet(subject, sheets.value, thing)
    if (outcome := try_out(seen.game, seen.options, thing, user, target)) is None:
        return replace(shown, sheets=sheets, verdict="It can go too many ways to work out.")
    odds, bar = outcome
    level = seen.game.ruleset.ladder.word(user.level(trait))
    given = ["after a hit"] * (is_power and thing.when == "on_hit")
    given += [f"with {trait} at {level}"] if trait else []
    whom = f"On {sheets.words}" if sheets else "On its user"
    verdict = f"{whom}: {_in_a_line(odds, bar)}."
    return replace(shown, sheets=sheets, given=listed(given), verdict=verdict, odds=(bar,))


def _in_a_line(odds: CaughtOdds, bar: Odds) -> str:
    """Such as "62% to land, then Hurt and Deafened (38%)"."""
    results = [(band.label, band.chance) for band in bar.also if band.key != "down"]
    if len(odds.wounds) == 1:
        results.insert(0, (wound_label(*odds.wounds), odds.wounded))
    elif odds.wounds:
        results.insert(0, ("a wound", odds.wounded))
    words = listed(
        label if chance == odds.reached else f"{label} ({percent(chance)})"
        for label, chance in results
    )
    words = words or "no effect"
    return words if odds.reached == 1 else f"{percent(odds.reached)} to land, then {words}"


def _sheets(subject: Subject, chosen: str) -> Blank:
    """A player knows only the heroes' sheets."""
    table, cast = subject.table, subject.request.perception.combatants.values()
    alike = {unnumbered(one.name): one for one in reversed([*cast]) if one.sheet}
    choices = [_ORDINARY]
    choices += (Choice(f"cast:{one.id}", one.name, group="Here") for one in [*alike.values()][::-1])
    if subject.seat.is_gm:
        beasts = models.Beast.objects.filter(campaign=table.id).order_by("name")
        names = beasts.values_list("name", flat=True)
        choices += (Choice(f"beast:{name}", name, group="Your bestiary") for name in names)
        foes = (sheet.name for sheet in table.game.ready_made if sheet.side == "foes")
        choices += (Choice(f"ready:{name}", name, group="Ready-made") for name in foes)
    value = chosen if any(chosen == choice.value for choice in choices) else _ORDINARY.value
    return Blank("tried", "The sheet to try it on", value, "choice", tuple(choices))


def _sheet(subject: Subject, chosen: str, thing: Any) -> Sheet:
    table, (kind, _, name) = subject.table, chosen.partition(":")
    if kind == "cast":
        sheet: Sheet = subject.request.perception.find(name).sheet
        return sheet
    if kind == "ready":
        return next(sheet for sheet in table.game.ready_made if sheet.name == name)
    if kind == "beast" and (
        beast := models.Beast.objects.filter(campaign=table.id, name=name).first()
    ):
        return read(table.game.types.sheet, beast.sheet)
    against = thing.roll.against if isinstance(thing, Power) and thing.roll else ""
    return _ordinary(subject, against, *(e.resist.trait for e in thing.effects if e.resist))


def _ordinary(subject: Subject, *traits: str) -> Sheet:
    """Fair at these too, where an unlisted skill would be Poor."""
    kind = subject.table.game.types.sheet
    blank = kind(name="Someone ordinary")
    known = set(map(fold, blank.listed_traits()))
    skills = {fold(trait): trait for trait in traits if trait and fold(trait) not in known}
    return blank.edited({"skills": dict.fromkeys(skills.values(), FAIR)})
