"""What a step must see to in a campaign that has rules of its own."""

from dataclasses import replace

from combat.rules.engine import reversals, runner
from combat.rules.engine.events import Told
from combat.rules.engine.game import AnyGame
from combat.rules.engine.offstage import Offstage
from combat.rules.house_rules.carrying import Carrier
from combat.rules.house_rules.changing import renames_told
from combat.rules.house_rules.renames import RuleRenames
from combat.table.library.carrying import carry_library
from combat.table.storage.log import Entry
from combat.table.storage.scene_archive import SavedScenes
from combat.table.storage.snapshot import Change, Table


def worded(game: AnyGame, outcome: runner.Outcome) -> tuple[Told, ...]:
    """Where the ladder can change, the log keeps the words of the time."""
    if game.house_rules is None:
        return outcome.told
    return tuple(one._replace(ladder=one.ladder or game.ruleset.ladder) for one in outcome.told)


def changes_rules(old: AnyGame, new: AnyGame, entry: Entry) -> bool:
    """Two traits can swap names, and so leave the settings as they were."""
    return bool(new.house_rules) and (old is not new or renames_told(entry.told) != RuleRenames())


def carrier(old: AnyGame, new: AnyGame, entry: Entry) -> Carrier:
    return Carrier(old.types.sheet, new.types.sheet, renames_told(entry.told))


def with_rules_carried(change: Change, entry: Entry, reversal: reversals.Reversal) -> Table:
    """The library follows a change of rules, and the other scenes are read afresh under them."""
    old, after = change.before.game, change.after
    if not change.struck and (kept := carry_library(after.id, carrier(old, after.game, entry))):
        reversal["library"] = kept
    saved = Offstage(SavedScenes(after.id, after.game))
    return replace(after, state=replace(after.state, offstage=saved))
