"""Each seat's view. It is built up from what the seat may see, so a secret is never in it."""

from combat.rules.engine.documents import dump
from combat.rules.engine.game import AnyGame, Facts
from combat.rules.engine.play import AnyState
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import GM, PUBLIC, Sight, Viewer


class Views:
    """The views of one state. Seats with the same sight of a combatant share its entry."""

    def __init__(self, game: AnyGame, state: AnyState, earlier: "Views | None" = None) -> None:
        self._game = game
        self._state = state
        fight = state.fight
        self._fighting = set(fight.members) if fight else set()
        self._surprised = set(fight.surprised) if fight and fight.round == 1 else set()
        self._backdrop: object = (game.backdrop(state), self._fighting, self._surprised)
        self._whole: dict[str, Facts] = {}
        self._public: dict[str, Facts] = {}
        self._played: dict[str | None, list[str]] = {}
        earlier = earlier if earlier and earlier._backdrop == self._backdrop else None
        for who, one in state.combatants.items():
            if earlier and earlier._state.combatants.get(who) is one:
                whole, public = earlier._whole[who], earlier._public.get(who)
            else:
                whole, public = (
                    self._entry(one, GM),
                    None if one.hidden else self._entry(one, PUBLIC),
                )
            self._whole[who] = whole
            if public:
                self._public[who] = public
            self._played.setdefault(one.seat, []).append(who)
        self._order = list(game.order(state))
        self._public_order = [who for who in self._order if who in self._public]
        self._options = dict(vars(state.setting.options))
        self._mat = state.setting.mat and dump(state.setting.mat)

    def played_by(self, viewer: Viewer) -> list[str]:
        return self._played.get(viewer.seat, []) if viewer.role == "player" else []

    def of(self, viewer: Viewer) -> Facts:
        state, fight, setting = self._state, self._state.fight, self._state.setting
        own = {who: self._whole[who] for who in self.played_by(viewer)}
        seen = self._whole if viewer.is_gm else self._public | own
        order = self._public_order
        if len(seen) > len(self._public):
            order = [who for who in self._order if who in seen]
        current = fight.current if fight else None
        return {
            "rules": self._game.key,
            "options": self._options,
            "clock": setting.clock,
            "session": setting.sessions if setting.in_session else None,
            "phase": fight.phase if fight else "idle",
            "round": fight.round if fight else 0,
            "order": order,
            "current": current if current in seen else None,
            "declared": None,
            "combatants": seen,
            "mat": self._mat,
            "asks": [
                {"who": a.who, "trait": a.trait, "difficulty": self._game.ladder.word(a.difficulty)}
                for a in setting.asks
                if viewer.sight(state.combatants[a.who]) >= Sight.SHEET
            ],
            **self._game.describe_table(state, viewer),
        }

    def _entry(self, combatant: Combatant, viewer: Viewer) -> Facts:
        sight = viewer.sight(combatant)
        own = self._game.describe(self._state, combatant, sight)
        return self._shared_facts(combatant, sight) | own

    def _shared_facts(self, combatant: Combatant, sight: Sight) -> Facts:
        track, sheet = self._game.track, combatant.sheet
        facts: Facts = {
            "id": combatant.id,
            "name": sheet.name,
            "side": sheet.side,
            "group": combatant.group,
            "status": combatant.status,
            "worst_wound": track.worst(combatant.wounds),
            "conditions": [dict(vars(condition)) for condition in combatant.conditions],
            "at": combatant.at and list(combatant.at),
            "fighting": combatant.id in self._fighting,
            "sits_out": bool(self._fighting) and combatant.id not in self._fighting,
            "surprised": combatant.id in self._surprised,
        }
        if sight >= Sight.SHEET:
            facts["seat"] = combatant.seat
            facts["sheet"] = sheet.shown
            facts["wounds"] = track.counts(combatant.wounds)
            facts["boxes"] = sheet.wound_boxes
            facts["fights_on"] = combatant.fights_on
        if sight >= Sight.EVERYTHING:
            facts["private_notes"] = sheet.private_notes
            facts["hidden"] = combatant.hidden
            facts["mysterious"] = combatant.mysterious
        return facts
