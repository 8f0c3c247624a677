"""For a GM who is not expected to play this turn, but may."""

from combat.rules.commands.fights import EndTurn
from combat.screens.dialog import OnDemand
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


class ActFor(Partial):
    """Once opened, it fetches the game's part called `turn`."""

    template = "table/act_for.html"
    who: str
    name: str
    round: int

    @property
    def end(self) -> Payload:
        return command(EndTurn, who=self.who)

    @property
    def turn(self) -> OnDemand:
        return OnDemand(f"whole-turn-{self.who}-{self.round}", "turn", (("who", self.who),))
