"""What the GM makes of a power's text."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules.commands import several, wounds
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Name, OptionalName
from combat.rules.engine.judgement import Judgement
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.powers.effects import suffer
from combat.rules.powers.hooks import Source
from combat.rules.powers.model import Effect
from combat.rules.refusal import Malformed, Refusal

MOST_WAITING = 5


class Judged(Event, kind="judged"):
    says = "judges {power}"
    rule = "powers"
    power: str


def leave_to_gm(
    play: AnyPlay, who: str, power: str, text: str, caught: Iterable[Combatant]
) -> None:
    """A power's second use joins its first, and the oldest lapse, so that prompts never pile up."""
    if not text:
        return
    user, targets, others = play.combatants[who].name, [one.id for one in caught], []
    for earlier in play.setting.to_judge:
        if (earlier.user, earlier.power) == (user, power):
            targets += (other for other in earlier.targets if other in play.combatants)
        else:
            others.append(earlier)
    latest = Judgement(user=user, power=power, text=text, targets=tuple(dict.fromkeys(targets)))
    play.setting = replace(play.setting, to_judge=(*others, latest)[-MOST_WAITING:])


class Judge(several.Several):
    """Wound, heal or give a condition to `cast`. With none of those, it only dismisses the prompt.

    The prompt stays for any of its targets who are not in `cast`.
    """

    do = "judge"
    plays = "at_the_table"  # type: ignore[assignment]  # the prompt is never backstage
    user: Name
    power: Name
    wound: OptionalName = ""
    heal: bool = False  # the worst wound of each
    condition: OptionalName = ""

    def run(self, play: AnyPlay) -> None:
        waiting: tuple[Judgement, ...] = play.setting.to_judge
        ours = next((j for j in waiting if (j.user, j.power) == (self.user, self.power)), None)
        if ours is None:
            raise Refusal(f"{self.power} has been judged already.")
        rulings = sum(map(bool, (self.wound, self.heal, self.condition)))
        if rulings > 1:
            raise Malformed("Give a wound, healing or a condition, and only one of them.")
        play.confide(Judged(who=f"The {play.game.wording.gm}", power=self.power))
        if self.wound:
            several.WoundSeveral(cast=self.cast, level=self.wound).run(play)
        elif self.condition:
            several.PickCondition(cast=self.cast, name=self.condition).run(play)
        elif self.heal:
            self._heal(play)
        left = tuple(
            who
            for who in ours.targets
            if rulings and who not in self.cast and who in play.combatants
            if not wounds.why_not_alive(play.combatants[who])
        )
        kept = (
            replace(j, targets=left) if j is ours else j for j in waiting if left or j is not ours
        )
        play.setting = replace(play.setting, to_judge=tuple(kept))

    def _heal(self, play: AnyPlay) -> None:
        ticked = (play.combatants[who] for who in self.chosen())
        hurt = [one for one in ticked if one.wounds and one.status != "dead"]
        if not hurt:
            raise Refusal("None of them has a wound to heal.", "cast")
        for one in hurt:
            worst = play.game.ruleset.track.worst(one.wounds)
            suffer(play, one.id, (Effect(heal=worst),), Source(self.power))
