"""The working copy on which one command is played out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from combat.rules.chance import Chance
from combat.rules.engine.events import Event, Told
from combat.rules.engine.numbering import renumber_for_reveal
from combat.rules.engine.state import C, Combatant, F, S, State
from combat.rules.engine.viewer import Viewer, is_sheet_known, is_unseen, is_veiled
from combat.rules.refusal import Refusal

if TYPE_CHECKING:
    from combat.rules.engine.game import Game

NO_FIGHT = "There is no fight on."


class Play(State[C, F, S]):
    """Thrown away if the command is refused, so a refusal can come at any point."""

    combatants: dict[str, C]

    def __init__(
        self,
        game: "Game[C, F, S]",
        state: State[C, F, S],
        sender: Viewer,
        chance: Chance,
        seats: Mapping[str, Viewer],
    ) -> None:
        fight = state.fight and state.fight.copy()
        super().__init__(
            state.setting, dict(state.combatants), fight, state.offstage, state.is_backstage
        )
        self.game = game
        self.sender = sender
        self.chance = chance
        self.seats = seats
        self.told: list[Told] = []
        self.typed: dict[str, list[tuple[int, ...]]] = {}

    @property
    def running(self) -> F:
        """The fight, for a command that needs one."""
        if self.fight is None:
            raise Refusal(NO_FIGHT)
        return self.fight

    def put(self, combatant: C) -> C:
        self.combatants[combatant.id] = combatant
        return combatant

    def base_dice(self, who: str) -> tuple[tuple[int, ...], bool]:
        """Four faces, and whether they are real dice that were typed in."""
        if self.typed.get(who):
            return self.typed[who].pop(0), True
        die = self.chance.die
        return (die(), die(), die(), die()), False

    def tell(self, event: Event, *about: Combatant) -> None:
        """Tell everyone, except what it would give away of the hidden and the mysterious."""
        if hidden := [one for one in about if is_unseen(one)]:
            self.confide(event, *hidden)
        elif event.rolls and (veiled := [one for one in about if is_veiled(one)]):
            self.confide(event, *veiled, cover=event)
        else:
            self.told.append(Told(event))

    def note(self, event: Event) -> None:
        """Tell nobody. It only names what undo would take back."""
        self.told.append(Told(event, (), gm=False))

    def confide(self, event: Event, *keepers: Combatant, cover: Event | None = None) -> None:
        """Tell the GM and whoever plays all the keepers; the rest get the cover, if any."""
        seats = {one.seat for one in keepers}
        shared = tuple(seat for seat in seats if seat) if len(seats) == 1 else ()
        if any(is_unseen(one) for one in keepers):
            cover = None
        elif cover and any(is_veiled(one) for one in keepers):
            cover = cover.veiled()
        self.told.append(Told(event, shared, cover))

    def tell_of_sheet(
        self, event: Event, about: Combatant, *others: Combatant, cover: Event | None = None
    ) -> None:
        """Tell what everyone may know of a hero, but only the GM of a foe. `others` took part."""
        if is_sheet_known(about):
            self.tell(event, about, *others)
        else:
            secret = (one for one in others if is_veiled(one))
            self.confide(event, about, *secret, cover=cover)

    def reveal(self, who: str) -> C:
        combatant = self.combatants[who]
        if is_unseen(combatant):
            renumber_for_reveal(self, who)
            combatant = self.put(replace(self.combatants[who], hidden=False))
            self.tell(Revealed(who=combatant.name))
        return combatant


class Revealed(Event, kind="revealed"):
    says = "comes out of hiding"
    memorable = True


AnyPlay = Play[Any, Any, Any]
AnyState = State[Any, Any, Any]
