"""The game's fixed tables, for the templates that show or offer them."""

from combat.rules.toys import ruleset
from combat.rules.toys.attacks import damage, reactions
from combat.rules.toys.characters import body_parts, sheet, skills
from combat.rules.toys.repairs import repair_job

REFERENCE = {
    "actions": ruleset.ACTIONS,
    "action_seconds": ruleset.ACTION_SECONDS,
    "inches": ruleset.INCHES,
    "boxes": ruleset.BOXES,
    "damage_types": reactions.DAMAGE_TYPES,
    "reactions": reactions.REACTIONS,
    "damage_bonus": reactions.DAMAGE_BONUS,
    "wound_from": damage.wound_from,
    "usual_parts": sheet.USUAL_PARTS,
    "usual_skill_parts": skills.USUAL_SKILL_PARTS,
    "penalty": body_parts.penalty,
    "suggested_skills": skills.SUGGESTED,
    "allowances": skills.allowances,
    "repair_difficulty": repair_job.DIFFICULTY,
    "repair_seconds": repair_job.SECONDS,
    "mends_itself_from": repair_job.MENDS_ITSELF_FROM,
    "reuses_materials_from": repair_job.REUSES_MATERIALS_FROM,
    "destroys_materials": repair_job.DESTROYS_MATERIALS,
}
