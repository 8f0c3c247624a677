"""The tables on the Accursed Toys rules page."""

from collections.abc import Iterator

from combat.rules.toys import ruleset
from combat.rules.toys.attacks import damage, reactions
from combat.rules.toys.characters import body_parts, sheet, skills
from combat.rules.toys.repairs import repair_job
from combat.rules.words import counted, duration
from combat.screens.shared import rules_page


class RulesPage(rules_page.RulesPage):
    actions = ruleset.ACTIONS
    action_seconds = ruleset.ACTION_SECONDS
    inches = ruleset.INCHES
    boxes = ruleset.BOXES
    damage_types = reactions.DAMAGE_TYPES
    damage_bonus = reactions.DAMAGE_BONUS
    reactions = reactions.REACTIONS
    usual_parts = sheet.USUAL_PARTS
    suggested_skills = tuple(
        f"{count} {ruleset.LADDER.word(level)}" for level, count in skills.SUGGESTED.items()
    )
    repair_difficulty = repair_job.DIFFICULTY
    reuses_materials_from = repair_job.REUSES_MATERIALS_FROM
    destroys_materials = repair_job.DESTROYS_MATERIALS

    def penalty(self, deep_wounds: int) -> int:
        return body_parts.penalty(deep_wounds)

    def damage_rows(self) -> Iterator[tuple[int, str | None]]:
        """Each margin over Durability, with its wound, up to the one that kills."""
        for margin in range(len(ruleset.TRACK.levels) + 1):
            yield margin, damage.wound_from(margin)

    def repair_rows(self) -> Iterator[tuple[int, str, bool]]:
        """Each Repairability, best first, with its time and whether the toy can mend itself."""
        for level, seconds in reversed(repair_job.SECONDS.items()):
            actions = counted(seconds // ruleset.ACTION_SECONDS, "action")
            takes = actions if seconds <= ruleset.ROUND_SECONDS else duration(seconds)
            yield level, takes, level >= repair_job.MENDS_ITSELF_FROM
