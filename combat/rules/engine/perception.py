"""What one seat knows of a state. Screens, the API's view and the webhook are made from this."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from combat.rules.chance import Script
from combat.rules.engine import runner
from combat.rules.engine.aiming import Aim
from combat.rules.engine.ask import Ask
from combat.rules.engine.command import Command, Preview
from combat.rules.engine.condition import Condition
from combat.rules.engine.group_plan import Step
from combat.rules.engine.judgement import Judgement
from combat.rules.engine.losses import Loss
from combat.rules.engine.play import AnyState, Play
from combat.rules.engine.progress import Chase, ProgressTrack
from combat.rules.engine.scene import Point
from combat.rules.engine.seen import AnySeen, Seen, SeenType
from combat.rules.engine.seen_scene import SeenScene, see_scene
from combat.rules.engine.sides import enemies
from combat.rules.engine.state import C, Combatant, F, S, State
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.track import Track
from combat.rules.groups.proposal import Proposal, propose
from combat.rules.groups.targets import members_to_play
from combat.rules.memo import cached_property, memoized
from combat.rules.powers.first_aim import FirstAim, first_aim, is_friendly
from combat.rules.powers.offers import Offer, offer_of, used_powers
from combat.rules.refusal import Refusal
from combat.rules.scenes.looking import eyes, fogged_floor, is_place_in_sight
from combat.rules.tracks.chases import chase_in
from combat.rules.tracks.stepping import track_named

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame, Game


@memoized
def _see(one: Combatant, sight: Sight, kind: type[AnySeen], track: Track) -> Any:
    return kind(one, sight, track)


def _scene(game: "AnyGame", state: AnyState, viewer: Viewer) -> SeenScene | None:
    if state.scene is None:
        return None
    seen_from = eyes(fogged_floor(state), state.combatants.values())
    return see_scene(state.scene, viewer.is_gm, game.scale.close, seen_from)


class Perception(Generic[C, F, S, SeenType]):
    """It keeps the state to itself, and works each fact out when first asked.

    A game's subclass adds its own facts, and what the seat may do.
    """

    seen_type: ClassVar[type[AnySeen]] = Seen
    played_elsewhere: frozenset[str] = frozenset()  # by something other than a person

    def __init__(
        self,
        game: "Game[C, F, S]",
        state: State[C, F, S],
        viewer: Viewer,
        public: "Perception[C, F, S, SeenType] | None" = None,
    ) -> None:
        self.game, self.viewer, self._state, self._public = game, viewer, state, public
        campaign, fight = state.setting, state.fight
        self.options, self.clock = campaign.options, campaign.clock
        self.scene: SeenScene | None = public.scene if public else _scene(game, state, viewer)
        self.mat = self.scene if state.floor else None  # the scene, if tokens stand on it
        self.is_backstage = state.is_backstage
        self.session = campaign.sessions if campaign.in_session else None
        self.sessions_closed = campaign.sessions - campaign.in_session
        self.is_fight = fight is not None
        self.phase = fight.phase if fight else "idle"
        self.round = fight.round if fight else 0

    @cached_property
    def combatants(self) -> Mapping[str, SeenType]:
        """All whom the seat knows of, in order of joining."""
        if self._public:
            return {**self._public.combatants, **{one.id: one for one in self.controlled}}
        sight, kind, track = self.viewer.sight, self.seen_type, self.game.ruleset.track
        return {
            who: _see(one, seen, kind, track)
            for who, one in self._state.combatants.items()
            if (seen := sight(one))
        }

    @cached_property
    def controlled(self) -> tuple[SeenType, ...]:
        """Those for whom the seat may send commands. For a GM that is everyone."""
        if self.viewer.is_gm:
            return tuple(self.combatants.values())
        ours = filter(self.viewer.controls, self._state.combatants.values())
        kind, track = self.seen_type, self.game.ruleset.track
        return tuple(_see(one, self.viewer.sight(one), kind, track) for one in ours)

    def _public_if_alike(self) -> "Perception[C, F, S, SeenType] | None":
        """The public's, if this seat knows of nobody more, so that lists of ids can be shared."""
        public = self._public
        return public if public and len(public.combatants) == len(self.combatants) else None

    def plays(self, one: SeenType) -> bool:
        """Whether it is played from this seat. A GM plays only those with no player."""
        if one.id in self.played_elsewhere:
            return False
        return one.is_controlled and (not self.viewer.is_gm or one.seat is None)

    def find(self, who: str) -> SeenType:
        """Refuses the unknown and the hidden alike."""
        return self.combatants[self.viewer.find(self._state.combatants, who).id]

    @cached_property
    def order(self) -> tuple[str, ...]:
        return tuple(who for who in self.game.turns.order(self._state) if who in self.combatants)

    @cached_property
    def current(self) -> SeenType | None:
        """Whose turn it is, unless the seat does not know of them."""
        fight = self._state.fight
        return self.combatants.get(fight.current or "") if fight else None

    @cached_property
    def fighting(self) -> frozenset[str]:
        if public := self._public_if_alike():
            return public.fighting
        fight = self._state.fight
        return frozenset(self.combatants.keys() & fight.members if fight else ())

    @cached_property
    def surprised(self) -> frozenset[str]:
        fight = self._state.fight
        return self.fighting.intersection(fight.surprised if fight and fight.round == 1 else ())

    @property
    def asks(self) -> tuple[Ask, ...]:
        """The rolls that the GM has asked of those whose sheets the seat knows."""
        state, sight = self._state, self.viewer.sight
        known = (a for a in state.setting.asks if sight(state.combatants[a.who]) >= Sight.SHEET)
        return tuple(
            replace(ask, track="") if ask.track and not track_named(self.tracks, ask.track) else ask
            for ask in known
        )

    @property
    def tracks(self) -> tuple[ProgressTrack, ...]:
        tracks = () if self.is_backstage else self._state.setting.tracks
        return tuple(track for track in tracks if self.viewer.is_gm or not track.secret)

    @property
    def chase(self) -> Chase | None:
        """Unless the seat does not know of one of its runners."""
        chase = chase_in(self._state)
        return chase if chase and all(one.who in self.combatants for one in chase.runners) else None

    @property
    def own_conditions(self) -> tuple[Condition, ...]:
        """For a GM: those that were made at this table, to be offered again."""
        return self._state.setting.own_conditions if self.viewer.is_gm else ()

    @property
    def to_judge(self) -> tuple[Judgement, ...]:
        """For a GM: the powers whose text waits for a ruling, latest last."""
        return self._state.setting.to_judge if self.viewer.is_gm else ()

    def sees(self, at: Point) -> bool:
        """Whether the seat may be shown what happens at a place."""
        return self.viewer.is_gm or is_place_in_sight(self._state, at)

    def offers(self, one: SeenType) -> list[Offer]:
        """The powers that it has to press, if the seat controls it."""
        whole = self._state.combatants[one.id]
        if not (one.is_controlled and (powers := used_powers(whole))):
            return []
        play = Play(self.game, self._state, self.viewer, Script(), runner.NO_SEATS)
        return [offer_of(play, whole, power) for power in powers]

    def first_aim(self, one: SeenType, offer: Offer) -> FirstAim:
        return first_aim(self._state, self.viewer, self._state.combatants[one.id], offer.power)

    def advised_power(self, one: SeenType) -> Offer | None:
        """For someone with no useful attack: one that would harm or hinder enemies alone."""
        offers = (o for o in self.offers(one) if o.power.effects and not o.why_not)
        hostile = (offer for offer in offers if not is_friendly(offer.power))
        return next((o for o in hostile if self.first_aim(one, o).is_worth_using), None)

    @property
    def absent(self) -> tuple[str, ...]:
        """The names of this player's characters who wait in another scene."""
        return tuple(one.name for one in self._state.setting.absent if one.seat == self.viewer.seat)

    def reach(self, one: SeenType) -> float | None:
        """How far it could move now. Only whoever controls it knows: it gives a sheet away."""
        return self.game.turns.reach(self._state, one.id) if one.is_controlled else None

    @cached_property
    def group_to_play(self) -> tuple[SeenType, ...]:
        """For a GM: whoever has the turn, and those of its group who follow it."""
        members = members_to_play(self.game, self._state) if self.viewer.is_gm else ()
        return tuple(self.combatants[one.id] for one in members)

    def group_proposal(
        self, changes: Mapping[str, Step], cover: Mapping[str, int]
    ) -> Proposal | None:
        """For a GM: what each of those would do."""
        return propose(self.game, self._state, changes, cover) if self.viewer.is_gm else None

    def preview(self, command: Mapping[str, object]) -> Preview:
        """What the seat would be shown for a command. It is empty if that would be refused."""
        try:
            return self.foretell(runner.parse(self.game, command))
        except Refusal:
            return Preview()

    def foretell(self, command: Command) -> Preview:
        """The same, but refused as the command would be."""
        return runner.preview(self.game, self._state, command, self.viewer)

    @property
    def loss(self) -> Loss | None:
        """What whoever has the turn could throw away, if the seat controls them."""
        return None

    def aims(self, attack: Command) -> tuple[Aim, ...]:
        """At its own targets, and then at each enemy in sight. Only for the seat that may act."""
        one, named = self.current, [*attack.named()]
        if one is None or not one.is_controlled or ("who", one.id) not in named:
            return ()
        state, chosen = self._state, (who for field, who in named if field != "who")
        others = (other.id for other in enemies(state, state.combatants[one.id]))
        targets = [who for who in dict.fromkeys((*chosen, *others)) if who in self.fighting]
        play = Play(self.game, state, self.viewer, Script(), runner.NO_SEATS)
        try:
            runner.admit(play, attack)
            aims = tuple(attack.aims(play, targets))
        except Refusal:
            return ()
        return aims if self.options.show_odds else tuple(replace(a, chance=None) for a in aims)


AnyPerception = Perception[Any, Any, Any, Any]
PerceptionType = TypeVar("PerceptionType", bound=Perception[Any, Any, Any, Any])


def perceive(
    game: "AnyGame", state: AnyState, viewer: Viewer, public: AnyPerception | None = None
) -> AnyPerception:
    """What a seat knows. Given what the `public` knows, a player's reuses it."""
    return game.perception(game, state, viewer, None if viewer.is_gm else public)
