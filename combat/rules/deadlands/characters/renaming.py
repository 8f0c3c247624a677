"""What hangs on the name of a weapon, a hex or a power, and follows an edit's renames."""

from dataclasses import replace

from combat.rules.deadlands.attacks.weapon_handling import carried_weapons, fitted
from combat.rules.deadlands.state import Combatant, Play
from combat.rules.engine.sheet import renamed
from combat.rules.engine.sheet_merge import Renames


def follow_renames(play: Play, before: Combatant, renames: Renames) -> None:
    one, weapons = play.combatants[before.id], renames.get("weapons", {})
    kept = {weapons.get(name, name): held for name, held in before.weapons.items()}
    kept |= {new: before.weapons[old] for old, new in weapons.items()}
    carried = carried_weapons(one, None)
    for weapon in one.sheet.weapons:
        if held := kept.get(weapon.name):
            carried[weapon.name] = fitted(held, weapon)
    habit = one.habit
    if habit and habit.weapon in weapons:
        habit = replace(habit, weapon=weapons[habit.weapon])
    play.put(replace(one, weapons=carried, habit=habit))
    if (fight := play.fight) is None:
        return
    fight.turns = tuple(
        replace(turn, quick_drawn=weapons[turn.quick_drawn])
        if turn.who == one.id and turn.quick_drawn in weapons
        else turn
        for turn in fight.turns
    )
    if (declared := fight.declaration) and declared.who == one.id:
        command = dict(declared.command)
        for argument, field in (("weapon", "weapons"), ("hex", "hexes"), ("power", "powers")):
            if name := command.get(argument):
                command[argument] = renamed(name, renames.get(field, {}))
        fight.declaration = replace(declared, command=command)
