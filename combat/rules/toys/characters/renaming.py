"""What hangs on the name of an attack, a skill or a part, and follows when an edit renames it."""

from dataclasses import replace

from combat.rules.engine.sheet import renamed
from combat.rules.engine.sheet_merge import Renames
from combat.rules.toys.characters.body_parts import refitted_wounds
from combat.rules.toys.repairs.under_way import set_work
from combat.rules.toys.state import Combatant, Play


def follow_renames(play: Play, before: Combatant, renames: Renames) -> None:
    one = play.combatants[before.id]
    attacks, skills, parts = (renames.get(field, {}) for field in ("attacks", "skills", "parts"))
    marked = tuple(replace(wound, part=renamed(wound.part, parts)) for wound in before.wounds)
    habit = one.habit and replace(one.habit, attack=renamed(one.habit.attack, attacks))
    play.put(replace(one, wounds=refitted_wounds(replace(one, wounds=marked)), habit=habit))
    for who, job in play.fight.work.items() if play.fight else ():
        wound, method = job.wound, job.method
        if job.target == one.id:
            wound = replace(wound, part=renamed(wound.part, parts))
        if who == one.id:
            ticked = tuple(renamed(part, parts) for part in method.parts)
            method = replace(method, skill=renamed(method.skill, skills), parts=ticked)
        set_work(play, who, replace(job, wound=wound, method=method))
