"""Each seat's view. It is built up from what the seat may see, so a secret is never in it."""

from combat.rules.core.documents import dump
from combat.rules.core.game import AnyGame, Facts
from combat.rules.core.play import AnyState
from combat.rules.core.state import Combatant
from combat.rules.core.viewer import Sight, Viewer


class Views:
    """The views of one state. Seats with the same sight of a combatant share its entry."""

    def __init__(self, game: AnyGame, state: AnyState) -> None:
        self._game = game
        self._state = state
        self._order = game.order(state)
        self._options = state.setting.options.model_dump()
        self._fighting = set(state.fight.members) if state.fight else set()
        self._mat = state.setting.mat and dump(state.setting.mat)
        self._entries: dict[tuple[str, Sight], Facts] = {}

    def of(self, viewer: Viewer) -> Facts:
        state, fight, setting = self._state, self._state.fight, self._state.setting
        seen = {
            who: self._entry(combatant, sight)
            for who, combatant in state.combatants.items()
            if (sight := viewer.sight(combatant))
        }
        current = fight.current if fight else None
        return {
            "rules": self._game.key,
            "options": self._options,
            "clock": setting.clock,
            "session": setting.sessions if setting.in_session else None,
            "phase": fight.phase if fight else "idle",
            "round": fight.round if fight else 0,
            "order": [who for who in self._order if who in seen],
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

    def _entry(self, combatant: Combatant, sight: Sight) -> Facts:
        key = (combatant.id, sight)
        if key not in self._entries:
            own = self._game.describe(self._state, combatant, sight)
            self._entries[key] = self._shared_facts(combatant, sight) | own
        return self._entries[key]

    def _shared_facts(self, combatant: Combatant, sight: Sight) -> Facts:
        track, fight, sheet = self._game.track, self._state.fight, combatant.sheet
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
            "surprised": bool(fight and fight.round == 1 and combatant.id in fight.surprised),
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
