"""The GM's command that changes the settings, before play or in the middle of it."""

from typing import Any

from combat.rules.engine.command import Preview
from combat.rules.engine.fields import read
from combat.rules.house_rules.carrying import Carrier
from combat.rules.house_rules.changing import RulesChanged, change_rules, stages
from combat.rules.house_rules.command import RulesCommand
from combat.rules.house_rules.renames import RuleRenames
from combat.rules.plain_fudge.settings import differences
from combat.rules.plain_fudge.settings.merging import own_changes
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.plain_fudge.settings.revising import revised
from combat.rules.plain_fudge.sheet import sheet_under
from combat.rules.plain_fudge.state import Play
from combat.rules.refusal import Refusal

Entries = list[str | dict[str, Any]] | str


class SetRules(RulesCommand):
    """Those that it does not name stay as they are. A row with `name` and `was` is a rename."""

    is_slow = True
    ladder: Entries | dict[str, Any] | None = None
    lowest: int | None = None
    attributes: Entries | None = None
    skills: Entries | None = None
    strength: str | None = None
    toughness: str | None = None
    initiative: str | None = None
    courage: str | None = None
    defence: str | None = None
    unarmed: str | None = None
    wounds: list[str | dict[str, Any]] | dict[str, Any] | None = None
    combat: str | None = None
    graze: bool | None = None
    damage_roll: bool | None = None
    attribute_levels: int | str | None = None
    skill_levels: int | None = None
    gifts: int | None = None
    starting_set: str | None = None
    renamed: list[list[str]] | None = None
    renamed_wounds: list[list[str]] | None = None
    baseline: dict[str, Any] | None = None  # from a page: the settings when it was opened
    warned: str | None = None  # from a page: the preview's note that its sender has had time to see

    def _revision(self, play: Play) -> tuple[Settings, RulesChanged]:
        old = play.setting.rules
        named = self.model_fields_set & Settings.model_fields.keys()
        written = {field: getattr(self, field) for field in sorted(named)}
        if self.baseline is not None:
            written = own_changes(read(Settings, self.baseline, "baseline"), old, written)
        new, renames = revised(old, written)
        changes, losses = tuple(differences.changes(old, new, renames)), tuple[str, ...]()
        if changes:
            waiting = (one for stage in stages(play) for one in stage.cast.values())
            carrier = Carrier(play.game.types.sheet, sheet_under(new), renames)
            losses = tuple(differences.losses(carrier, [*play.combatants.values(), *waiting]))
        name = play.sender.name
        return new, RulesChanged(who=name, changes=changes, losses=losses, renames=renames)

    def run(self, play: Play) -> None:
        settings, event = self._revision(play)
        if event.losses and self.warned not in (None, " ".join(event.losses)):
            raise Refusal("This loses something. Save again to go ahead.", "warned")
        if settings != play.setting.rules or event.renames != RuleRenames():
            play.confide(event, cover=event.model_copy(update={"losses": ()}))
            change_rules(play, settings, event.renames)

    def foretold(self, play: Play) -> RulesChanged:
        return self._revision(play)[1]

    def preview(self, play: Play) -> Preview:
        """Its note says what would be lost, and is empty if nothing would."""
        return Preview(note=" ".join(self.foretold(play).losses))
