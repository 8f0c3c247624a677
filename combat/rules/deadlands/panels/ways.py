"""What the one whose turn it is may do, and why not."""

from collections.abc import Iterator

from combat.rules.deadlands import moving
from combat.rules.deadlands.attacks import attack, weapon_handling
from combat.rules.deadlands.attacks.weapons import Weapon
from combat.rules.deadlands.health.healing import MEDICINE, treatable
from combat.rules.deadlands.initiative import holds
from combat.rules.deadlands.initiative.complex_actions import why_not_act
from combat.rules.deadlands.panels.advice import Adviser
from combat.rules.deadlands.rolls import gather
from combat.rules.deadlands.ruleset import POOR, TRACK
from combat.rules.deadlands.state import Combatant, Fight, Habit, State
from combat.rules.engine import prompts
from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Viewer


def patients(state: State, viewer: Viewer) -> list[Facts]:
    return [
        {
            "id": one.id,
            "name": one.name,
            "side": one.sheet.side,
            "level": level,
            "label": TRACK.label(level),
        }
        for one in state.combatants.values()
        if one.wounds and viewer.sight(one)
        for level in dict.fromkeys(wound.level for wound in treatable(state, one, viewer))
    ]


def _way(kind: str, label: str, why_not: str | None, weapon: str = "", **more: object) -> Facts:
    return {"kind": kind, "label": label, "why_not": why_not, "weapon": weapon, **more}


def _weapon_ways(state: State, one: Combatant, weapon: Weapon, adviser: Adviser) -> Iterator[Facts]:
    name, carried = weapon.name, one.weapons[weapon.name]
    if carried.state != "drawn":
        quick = weapon_handling.why_not_quick_draw(state, one.id, weapon) is None
        shows_odds = quick and state.setting.options.show_odds
        chance = gather(state, one, weapon_handling.QUICK_DRAW).chance(weapon.quick_draw)
        label = f"{'Pick up' if carried.state == 'dropped' else 'Draw'} {name}"
        why_not = weapon_handling.why_not_draw(state, one.id, weapon)
        odds = {"chance": chance if shows_odds else None}
        is_wise = adviser.is_quick_draw_wise(weapon)
        yield _way("draw", label, why_not, name, quick=quick, quick_is_wise=is_wise, **odds)
        return
    if not weapon.is_ranged:
        yield _way("strike", name, attack.why_not_attack(state, one.id, weapon, "strike"), name)
        return
    guns = sum(w.is_ranged and one.weapons[w.name].state == "drawn" for w in one.sheet.weapons)
    which = f" ({name})" if guns > 1 else ""
    for mode, label in (("aimed", "Aimed shot"), ("snap", "Snap fire")):
        why_not = attack.why_not_attack(state, one.id, weapon, mode)
        yield _way(mode, label + which, why_not, name, most=min(weapon.rate, carried.loaded))
    if carried.loaded < weapon.shots:
        yield _way(
            "reload", f"Reload{which}", weapon_handling.why_not_reload(state, one.id, weapon), name
        )


def _ways(state: State, one: Combatant, viewer: Viewer, adviser: Adviser) -> list[Facts]:
    """The likeliest first: a weapon in the hand, then one at the hip."""
    weapons = sorted(one.sheet.weapons, key=lambda w: one.weapons[w.name].state != "drawn")
    ways = [way for weapon in weapons for way in _weapon_ways(state, one, weapon, adviser)]
    spent = why_not_act(state, one.id)
    if one.sheet.hexes:
        ways.append(_way("hex", "Hex", spent, hexes=[spell.name for spell in one.sheet.hexes]))
    ways.append(_way("strike", "Fists", spent))
    # Anyone else can still try it, from the sheet.
    if one.sheet.level(MEDICINE) > POOR and (hurt := patients(state, viewer)):
        hurt.sort(key=lambda patient: patient["side"] != one.sheet.side)
        ways.append(_way("medicine", "Medicine", spent, patients=hurt))
    return [*ways, _way("other", "Other…", spent)]


def turn(state: State, fight: Fight, viewer: Viewer, view: Facts) -> Facts:
    playing = fight.turns[-1]
    one = state.combatants[playing.who]
    adviser = Adviser(state, one)
    ways, targets = _ways(state, one, viewer, adviser), prompts.targets(one, viewer, view)
    habit = one.habit or Habit(weapon="", mode="", target="")
    open_ways = [way for way in ways if not way["why_not"]]
    advice = adviser.best(open_ways)
    if advice and advice.way not in open_ways:
        open_ways.insert(0, {"weapon": "", **advice.way})
    target = advice.target.id if advice and advice.target else habit.target
    band = [who for who in fight.members if one.group and state.combatants[who].group == one.group]
    return {
        "who": one.id,
        "name": one.name,
        "key": f"{one.id}-{fight.round}{'-quick' * bool(playing.quick_drawn)}",
        "weapons": view["combatants"][one.id]["weapons"],
        "drawn": [name for name, carried in one.weapons.items() if carried.state == "drawn"],
        "ways": open_ways,
        "barred": sorted({w["why_not"] for w in ways if w["why_not"]}) if open_ways else [],
        "first": open_ways.index(advice.way) if advice and advice.way in open_ways else 0,
        # Apart from the rest, since it is often the same from one turn to the next.
        "aim": {
            "targets": targets,
            "target": prompts.first_target(targets, target),
            "shots": habit.shots if habit.mode == "snap" else 2,
            "range": habit.range,
            "cover": habit.cover,
            "on_mat": one.at is not None,
            "may_call": playing.may_call,
            "in_group": viewer.is_gm and len(band) > 1,
            "typed_dice": state.setting.options.typed_dice,
        },
        "why_not_hold": holds.why_not_hold(state, one.id),
        "why_not_move": moving.why_not_move(state, one.id),
        "pace": one.sheet.pace,
    }
