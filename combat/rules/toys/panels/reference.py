"""The game's fixed tables, for the templates that show or offer them."""

from combat.rules.toys import damage, levels, mending, parts, reactions, sheet, skills

REFERENCE = {
    "actions": levels.ACTIONS,
    "action_seconds": levels.ACTION_SECONDS,
    "inches": levels.INCHES,
    "boxes": levels.BOXES,
    "damage_types": reactions.DAMAGE_TYPES,
    "reactions": reactions.REACTIONS,
    "damage_bonus": reactions.DAMAGE_BONUS,
    "wound_from": damage.wound_from,
    "usual_parts": sheet.USUAL_PARTS,
    "usual_skill_parts": skills.USUAL_SKILL_PARTS,
    "penalty": parts.penalty,
    "suggested_skills": skills.SUGGESTED,
    "allowances": skills.allowances,
    "repair_difficulty": mending.DIFFICULTY,
    "repair_seconds": mending.SECONDS,
    "mends_itself_from": mending.MENDS_ITSELF_FROM,
    "reuses_materials_from": mending.REUSES_MATERIALS_FROM,
    "destroys_materials": mending.DESTROYS_MATERIALS,
}
