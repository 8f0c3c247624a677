"""What stands in the way of handling each weapon that a combatant carries."""

from dataclasses import dataclass

from combat.rules.deadlands.attacks import weapon_handling
from combat.rules.deadlands.state import Combatant, State


@dataclass(frozen=True)
class WeaponBars:
    """Each is the reason why not, or None."""

    draw: str | None
    reload: str | None
    put_away: str | None


def bars_by_weapon(state: State, one: Combatant) -> dict[str, WeaponBars]:
    return {
        weapon.name: WeaponBars(
            draw=weapon_handling.why_not_draw(state, one.id, weapon),
            reload=weapon_handling.why_not_reload(state, one.id, weapon),
            put_away=weapon_handling.why_not_put_away(state, one.id, weapon),
        )
        for weapon in one.sheet.weapons
    }
