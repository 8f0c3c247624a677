"""Choosing a character."""

from combat.rules.commands.combatants import Add
from combat.rules.commands.ownership import Claim
from combat.rules.engine.perception import AnyPerception
from combat.screens.dialog import Dialog
from combat.screens.game_screens import Menus
from combat.screens.payload import Payload, command
from combat.screens.shared.hero_tiles import HeroTile, hero_tiles


class Heroes(Dialog):
    template = "table/dialogs/heroes.html"
    add = command(Add)
    tiles: tuple[HeroTile, ...]

    def take(self, tile: HeroTile) -> Payload:
        if tile.how == "claim":
            return command(Claim, who=tile.which)
        return command(Add, ready_made=tile.which)


def heroes(seen: AnyPerception, menus: Menus) -> Heroes:
    has_hero = any(one.is_hero and not one.is_dead for one in seen.controlled)
    may_claim = not seen.viewer.is_gm and not has_hero
    return Heroes(tuple(t for t in hero_tiles(seen, menus) if may_claim or t.how != "claim"))
