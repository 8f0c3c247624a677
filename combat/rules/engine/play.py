"""The working copy on which one command is played out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from combat.rules.chance import Chance
from combat.rules.engine.events import Event, Told
from combat.rules.engine.numbering import renumber_for_reveal
from combat.rules.engine.state import C, Combatant, F, S, State
from combat.rules.engine.viewer import Viewer, is_out_of_sight, is_sheet_known, is_unseen, is_veiled
from combat.rules.refusal import Refusal
from combat.rules.scenes import looking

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
        self.looked = looking.Look(state.floor, state.combatants)
        self.sighted: dict[str, None] = {}  # who came into sight, until that is told
        self.slipped: set[str] = set()  # whose move was partly out of sight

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
            self._introduce(about)
            self.told.append(Told(event))

    def tell_with_sums(self, event: Event, *about: Combatant) -> None:
        """Tell what would give the mysterious away even without a roll. Its `veiled` hides that."""
        if not any(map(is_unseen, about)) and (veiled := [one for one in about if is_veiled(one)]):
            self.confide(event, *veiled, cover=event)
        else:
            self.tell(event, *about)

    def tell_of_place(self, event: Event, *about: Combatant, cover: Event | None = None) -> None:
        """Tell what gives away where they are or went, such as a move or a distance.

        Pass them as they were before it. Unless they were in sight throughout, players get only
        the cover.
        """
        looking.look(self)
        if unseen := [one for one in about if is_unseen(one)]:
            self.confide(event, *unseen)
        elif lost := [one for one in about if not self.was_watched(one)]:
            veiled = (one for one in about if event.rolls and is_veiled(one))
            self.confide(event, *lost, *veiled, cover=cover)
        else:
            self.tell(event, *about)

    def was_watched(self, one: Combatant) -> bool:
        """Whether the heroes saw it as it was, see it as it is, and saw its way between."""
        now = self.combatants.get(one.id, one)
        return not (is_out_of_sight(one) or is_out_of_sight(now) or one.id in self.slipped)

    def _introduce(self, about: tuple[Combatant, ...]) -> None:
        if self.sighted and any(one.id in self.sighted for one in about):
            looking.tell_of_sightings(self)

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
        if cover:
            self._introduce(keepers)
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
        """Make it known to players. If it is out of their sight, its place stays secret."""
        looking.look(self)
        if is_unseen(self.combatants[who]):
            renumber_for_reveal(self, who)
            looking.come_forward(self, who)
            one = self.combatants[who]
            self.tell((Heard if is_out_of_sight(one) else Revealed)(who=one.name))
        return self.combatants[who]


class Revealed(Event, kind="revealed"):
    says = "comes out of hiding"
    memorable = True


class Heard(Event, kind="heard"):
    says = "is somewhere out of sight"
    rule = "fog"
    memorable = True


AnyPlay = Play[Any, Any, Any]
AnyState = State[Any, Any, Any]
