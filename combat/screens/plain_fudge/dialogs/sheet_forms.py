"""The builder, which makes a hero in three steps, and the form for a whole sheet."""

from typing import Any, Self

from combat.rules.fudge.ladder import POOR
from combat.rules.plain_fudge.building import STARTING_POINTS, usual_weapons
from combat.rules.plain_fudge.growth import starting_allowances
from combat.rules.plain_fudge.sheet import Sheet, Weapon
from combat.screens.dialog import Request
from combat.screens.field_limits import bounds
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs import edit

_HIGHEST_TO_START = 3


class SheetForm(edit.SheetForm[Sheet]):
    template = "fudge/dialogs/edit.html"
    damage = bounds(Weapon, "damage")
    limits = tuple((field, bounds(Sheet, field)) for field in ("armour", "shield", "scale"))
    starting_points = STARTING_POINTS

    @property
    def new_weapons(self) -> list[tuple[str, Weapon]]:
        usual = ((weapon.name, weapon) for weapon in usual_weapons(self.game.ruleset.skills))
        return [*usual, ("Weapon", Weapon.model_construct(name=""))]


class Builder(SheetForm):
    template = "fudge/dialogs/create.html"

    @classmethod
    def for_a_hero(cls, request: Request[Any]) -> Self:
        game = request.perception.game
        return cls(game, request.perception.viewer.is_gm, game.types.sheet(name="-"))

    @property
    def save(self) -> Payload:
        return command(self.game.command_named["add"], sheet={"fudge_points": STARTING_POINTS})

    @property
    def levels(self) -> tuple[str, ...]:
        """Any other is set on the sheet."""
        ladder = self.game.ruleset.ladder
        return ladder.between(POOR, min(ladder.highest, _HIGHEST_TO_START))

    @property
    def free(self) -> tuple[int, ...]:
        """Attribute levels, skill levels and gifts."""
        return tuple(allowance.free for allowance in starting_allowances(self.sheet))
