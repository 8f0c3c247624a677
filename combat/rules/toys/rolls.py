"""Everything that goes into a toy's roll."""

from collections.abc import Collection

from combat.rules.engine.pool import Pool, pool_of
from combat.rules.engine.viewer import is_sheet_known
from combat.rules.fudge.dice import Modifier
from combat.rules.powers.modifiers import extra_armour, roll_terms
from combat.rules.toys.characters.body_parts import penalty
from combat.rules.toys.state import Combatant

# Those that are added to their owner's skill. A repair adds the Repairability of its target.
_OWN_ATTRIBUTES = ("Dexterity", "Mobility")


def _wound_modifiers(one: Combatant, parts: Collection[str]) -> list[Modifier]:
    hurt = [wound.part for wound in one.wounds if wound.part in parts]
    if not hurt:
        return []
    if not is_sheet_known(one):  # everyone sees a foe's rolls, but not where it is hurt
        return [Modifier("wounds", penalty(len(hurt)))]
    return [Modifier(f"wounded {part}", penalty(hurt.count(part))) for part in dict.fromkeys(hurt)]


def attribute(one: Combatant, name: str) -> Modifier:
    return Modifier(name, one.sheet.attributes[name])


def gather(one: Combatant, trait: str, parts: Collection[str], *extras: Modifier) -> Pool:
    """The roll that this toy would make now, using these parts."""
    trait, level = one.sheet.trait(trait)
    if parts and one.wounds:
        extras += tuple(_wound_modifiers(one, parts))
    if trait == "Durability":
        extras += (Modifier("armour", extra_armour(one)),)
    added = (reason for reason, _ in extras if reason in _OWN_ATTRIBUTES)
    extras += roll_terms(one, trait, *added).modifiers
    return pool_of(one.id, trait, level, extras)
