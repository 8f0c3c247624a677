"""What the GM has told the autopilot. It is saved with the campaign, and is no game state."""

from dataclasses import dataclass

from combat.rules.engine.state import Combatant


@dataclass(frozen=True, kw_only=True)
class Orders:
    foes: bool = False  # every foe with no player, those yet to arrive included
    chosen: tuple[str, ...] = ()
    paused: bool = False
    pace: float = 1.5  # seconds between commands
    trouble: str = ""  # why it paused itself
    once: tuple[str, ...] = ()  # played, paused or not, for the turn that began at `once_at`
    once_at: int = 0

    @property
    def are_standing(self) -> bool:
        return self.foes or bool(self.chosen)

    def cover(self, one: Combatant) -> bool:
        return one.id in self.chosen or (self.foes and not one.is_hero and one.seat is None)


NO_ORDERS = Orders()
