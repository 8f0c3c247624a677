"""The skills that the table offers, in the groups that a new character chooses among."""

from combat.rules.engine.fields import fold

SKILL_GROUPS = {
    "Gunplay": ("Shootin'", "Quick Draw", "Artillery", "Gunsmithin'", "Guts"),
    "Brawling": ("Fightin'", "Throwin'", "Bow", "Climbin'", "Swimmin'"),
    "Trail": ("Ridin'", "Trackin'", "Survival", "Ropin'", "Drivin'"),
    "Town": ("Persuasion", "Bluff", "Overawe", "Gamblin'", "Streetwise"),
    "Learning": ("Medicine", "Law", "Tinkerin'", "Occult", "Faith"),
    "Shady": ("Sneak", "Lockpickin'", "Sleight of Hand", "Disguise", "Search"),
}
SKILLS = tuple(skill for skills in SKILL_GROUPS.values() for skill in skills)
_GROUP_OF = {fold(skill): group for group, skills in SKILL_GROUPS.items() for skill in skills}


def group_of(skill: str) -> str | None:
    return _GROUP_OF.get(fold(skill))
