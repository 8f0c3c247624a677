"""Each game's screens, by the game's key."""

from combat.screens.deadlands.game import DEADLANDS
from combat.screens.game_screens import AnyScreens
from combat.screens.plain_fudge.game import FUDGE
from combat.screens.toys.game import TOYS

SCREENS: dict[str, AnyScreens] = {"deadlands": DEADLANDS, "toys": TOYS, "fudge": FUDGE}
