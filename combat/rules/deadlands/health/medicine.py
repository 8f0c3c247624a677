"""The Medicine roll, which eases one fresh wound."""

from dataclasses import replace
from typing import Self

from combat.rules.commands import wounds
from combat.rules.deadlands.health.healing import (
    DIFFICULTY,
    MEDICINE,
    Easing,
    lower,
    lowering,
    treatable,
)
from combat.rules.deadlands.initiative.complex_actions import (
    ComplexAction,
    spend_action,
    why_not_act_at_leisure,
    why_not_target,
)
from combat.rules.deadlands.initiative.intents import Intent
from combat.rules.deadlands.rolls import gather, margin, throw
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import Play
from combat.rules.engine.command import Preview
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.fields import Id, OptionalName
from combat.rules.engine.viewer import GM, Sight, Viewer
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Wound
from combat.rules.refusal import Refusal, refuse_if


def _effect(treated: str, easing: Easing) -> str:
    if easing.was != treated:
        return f"still {TRACK.label(treated)}, as the boxes below are full, but one {easing}"
    return f"eased to {TRACK.label(easing.now)}" if easing.now else "healed"


class Treated(Event, kind="deadlands.treated"):
    rule = "healing"
    patient: str
    wound: str = ""
    success: bool
    easing: Easing | None = None
    effect_unseen: bool = False

    def line(self, ladder: Ladder) -> Line:
        effect = "no help" if not self.success else "it helps" if self.effect_unseen else "eased"
        if self.easing:
            effect = _effect(self.wound, self.easing)
        outcome = f"{ladder.word(self.rolls[0].result)}, {effect}"
        which = f" ({TRACK.label(self.wound)})" if self.wound else ""
        return self.saying(f"treats {self.patient}{which}", outcome, fared(self.success))

    def of_a_foe(self, *, wound_shows: bool) -> Self:
        """Without what it did to the track, or an unseen wound, which the difficulty would name."""
        told = self.model_copy(update={"easing": None, "effect_unseen": self.success})
        rolls = tuple(replace(roll, against=None) for roll in self.rolls)
        return told if wound_shows else told.model_copy(update={"wound": "", "rolls": rolls})


class Medicine(ComplexAction):
    do = "medicine"
    target: Id
    level: OptionalName = ""  # by default the worst that can be treated

    def _wound(self, play: Play) -> Wound:
        patient = play.combatants[self.target]
        refuse_if(why_not_target(play, self.target), "target")
        level = self.level and play.game.ruleset.wound_level(self.level)
        if level in {"scratch", "near_death"}:
            raise Refusal(f"Medicine does nothing for {TRACK.label(level)}.", "level")
        # Whoever lets a declared treatment through, it is the healer's player who chose it.
        seat = play.combatants[self.who].seat
        for wound in treatable(play, patient, Viewer("player", seat) if seat else GM):
            if level in {"", wound.level}:
                return wound
        raise Refusal(
            f"{patient.name} has no such wound to treat: each gets one try, within the hour.",
            "level",
        )

    def check(self, play: Play) -> None:
        refuse_if(why_not_act_at_leisure(play, self.who))
        self._wound(play)

    def intent(self) -> Intent:
        return "medicine"

    def resolve(self, play: Play) -> None:
        spend_action(play, self.who)
        healer, wound = play.combatants[self.who], self._wound(play)
        roll = throw(play, gather(play, healer, MEDICINE), DIFFICULTY[wound.level])
        success = margin(roll, DIFFICULTY[wound.level]) is not None
        before, tried = play.combatants[self.target], replace(wound, treated=True)
        wounds.set_wounds(play, self.target, [*wounds.without(before.wounds, wound), tried])
        event = Treated(
            who=healer.name,
            rolls=(roll,),
            patient=before.name,
            wound=wound.level,
            success=success,
            easing=lower(play, self.target, tried) if success else None,
        )
        shows = wound.level == TRACK.worst(before.wounds)
        play.tell_of_sheet(event, before, healer, cover=event.of_a_foe(wound_shows=shows))
        wounds.tell_of_wounds(play, before, None)

    def preview(self, play: Play) -> Preview:
        self.check(play)
        pool = gather(play, play.combatants[self.who], MEDICINE)
        patient, wound, note = play.combatants[self.target], self._wound(play), ""
        if play.sender.sight(patient) >= Sight.SHEET:
            lowered, level = lowering(patient, wound)
            note = f"On a success: {_effect(wound.level, Easing(lowered.level, level))}."
        return Preview((pool.odds(DIFFICULTY[wound.level]),), note=note)
