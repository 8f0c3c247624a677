"""What a change of settings does, and what it loses, in sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from combat.rules.engine.sheet import Sheet
from combat.rules.engine.state import Combatant
from combat.rules.fudge.track import wound_label
from combat.rules.house_rules.carrying import Carrier
from combat.rules.house_rules.changing import carried_wounds
from combat.rules.house_rules.renames import RuleRenames
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.words import listed, signed

_MOST_NAMED = 6
_LOST = "lost from every sheet, in the bestiary too"
TITLES = {
    "strength": "Added to damage",
    "toughness": "Taken off damage",
    "initiative": "Turns go by",
    "courage": "Against fear",
    "defence": "The usual defence",
    "unarmed": "Fighting unarmed",
    "combat": "Melee",
    "graze": "Grazes",
    "damage_roll": "The damage roll",
    "attribute_levels": "Free attribute levels",
    "skill_levels": "Free skill levels",
    "gifts": "Free gifts",
}


def _some(names: Iterable[str]) -> str:
    every = list(names)
    if len(every) > _MOST_NAMED:
        every[_MOST_NAMED - 1 :] = [f"{len(every) - _MOST_NAMED + 1} others"]
    return listed(every)


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "the usual" if value is None else str(value) or "none"


def _list_changes(
    kind: str, old: Sequence[str], new: Sequence[str], renames: dict[str, str]
) -> Iterator[str]:
    if own := [f"{was} is now {now}" for was, now in renames.items() if was in old]:
        yield f"{_some(own)}."
    kept = {name: name for name in old if name in new and name not in renames.values()}
    kept |= {was: now for was, now in renames.items() if was in old}
    if fresh := [name for name in new if name not in kept.values()]:
        yield f"New {kind}: {_some(fresh)}."
    if gone := [name for name in old if name not in kept]:
        yield f"No longer among the {kind}: {_some(gone)}."
    if not (fresh or gone) and [kept[name] for name in old] != list(new):
        yield f"The {kind} are in a new order."


def changes(old: Settings, new: Settings, renames: RuleRenames) -> Iterator[str]:
    if (old.lowest, old.ladder) != (new.lowest, new.ladder):
        yield f"The ladder, from {signed(new.lowest)}: {', '.join(new.ladder)}."
    traits = dict(renames.traits)
    yield from _list_changes("attributes", old.attributes, new.attributes, traits)
    yield from _list_changes("skills", old.skills, new.skills, traits)
    if old.wounds != new.wounds or renames.wounds:
        yield f"The wounds: {listed(f'{one.name} from {one.damage}' for one in new.wounds)}."
    for field, title in TITLES.items():
        was, now = getattr(old, field), getattr(new, field)
        if traits.get(was, was) != now:
            yield f"{title}: {_value(now)}."
    if old.starting_set != new.starting_set:
        yield f"The ready-made characters and powers are the {new.starting_set or 'usual'} ones."


def _sheet_losses(carrier: Carrier, sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Each with what happens, and to whom."""
    old, new = carrier.old.ruleset.ladder, carrier.new.ruleset.ladder
    after = carrier.sheet(sheet)
    for name, level in sheet.listed_traits().items():
        if name in sheet.attributes and not carrier.keeps_attribute(name):
            continue
        now = after.level(carrier.trait(name))
        if now != carrier.level(level):
            yield f"{name} gives way to the {carrier.trait(name)} that is there already", sheet.name
        elif now != level:
            yield (
                f"{old.word(level)} ({signed(level)}) becomes {new.word(now)} ({signed(now)})",
                sheet.name,
            )


def _lost_attributes(carrier: Carrier, everyone: Sequence[Combatant]) -> Iterator[str]:
    """Those in which nobody stands out share a sentence."""
    rules, plain = carrier.old.ruleset, []
    for name in filterfalse(carrier.keeps_attribute, rules.attributes):
        levels = ((one.name, one.sheet.attributes[name]) for one in everyone)
        if named := _some(f"{who}'s {rules.ladder.word(level)}" for who, level in levels if level):
            yield f"{name} is {_LOST}: {named}."
        else:
            plain.append(name)
    if plain:
        yield f"{listed(plain)} {'are' if plain[1:] else 'is'} {_LOST}."


def losses(carrier: Carrier, everyone: Sequence[Combatant]) -> Iterator[str]:
    yield from _lost_attributes(carrier, everyone)
    lost: dict[str, dict[str, None]] = {}
    for one in everyone:
        for what, who in _sheet_losses(carrier, one.sheet):
            lost.setdefault(what, {})[who] = None
        kept = [w.level for w in carried_wounds(carrier, one, carrier.sheet(one.sheet).wound_boxes)]
        for wound in one.wounds:
            if (level := carrier.wound(wound.level)) in kept:
                kept.remove(level)
            else:
                what = f"A wound at {wound_label(wound.level)} has no box, and is lowered or lost"
                lost.setdefault(what, {})[one.name] = None
    yield from (f"{what}, for {_some(names)}." for what, names in lost.items())
