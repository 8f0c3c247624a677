"""Two GMs at the house rules at once: each one's changes stand, unless they are to one setting."""

from combat.rules.engine.sheet import renamed
from combat.rules.house_rules.renames import RuleRenames
from combat.rules.plain_fudge.settings.differences import TITLES
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.plain_fudge.settings.revising import Document, revised
from combat.rules.refusal import Refusal

_LISTS = {
    "ladder": "The ladder",
    "attributes": "Attributes",
    "skills": "Skills",
    "wounds": "The wound track",
}


def _value(settings: Settings, field: str) -> object:
    is_ladder = field in ("ladder", "lowest")
    return (settings.lowest, settings.ladder) if is_ladder else getattr(settings, field)


def own_changes(baseline: Settings, current: Settings, written: Document) -> Document:
    """That part of a form which its writer changed, since opening it at `baseline`."""
    if baseline == current.with_renames(RuleRenames()):
        return written
    wanted, renames = revised(baseline, written)
    changes = {}
    for field, value in written.items():
        was, mine, now = (_value(settings, field) for settings in (baseline, wanted, current))
        followed = renamed(was, renames.traits) if isinstance(was, str) else was
        if mine in (followed, now):
            continue
        if now != was:
            title = (TITLES | _LISTS).get(field, field)
            raise Refusal(
                f"“{title}” has been changed since you opened this. Close the house rules and open "
                "them again: what you wrote is kept, on top of that change."
            )
        changes[field] = value
    return changes
