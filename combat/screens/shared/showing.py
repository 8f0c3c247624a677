"""The button that shows a scene, which in a fight first says who would be left behind."""

from combat.rules.engine.perception import AnyPerception
from combat.rules.scenes.travel import ShowScene
from combat.rules.value import Value
from combat.screens.payload import Payload, command


class Showing(Value):
    scene: str
    leaves_fighters: bool

    @property
    def show(self) -> Payload:
        return command(ShowScene, scene=self.scene)


def left_behind(seen: AnyPerception) -> tuple[str, ...]:
    """The names of those who are up and fighting, and who stay with the scene that is shown."""
    fighters = (one for one in seen.combatants.values() if one.id in seen.fighting and one.is_up)
    return tuple(one.name for one in fighters if seen.scene and not (one.is_hero or one.travels))


def showing(at_the_table: AnyPerception, scene: str) -> Showing:
    return Showing(scene, bool(left_behind(at_the_table)))
