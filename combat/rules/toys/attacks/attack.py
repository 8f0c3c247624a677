"""The attack command: one action, from the roll to hit to the marked box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.fights import why_not_turn
from combat.rules.commands.grabs import GRAB_NOTE
from combat.rules.commands.pulled_blows import PULLED_NOTE, BlowKind
from combat.rules.commands.wounds import why_not_target
from combat.rules.engine.aiming import Aim
from combat.rules.engine.command import Preview, RollingCommand, require_gm
from combat.rules.engine.fields import Bonus, Id, Name, OptionalName
from combat.rules.engine.list_fields import Names
from combat.rules.engine.viewer import Sight
from combat.rules.powers.preview import with_riders
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.scenes.cover import HEAVY, NO_LINE, Cover, cover_for, no_line
from combat.rules.scenes.mat import distance
from combat.rules.toys.actions import Action
from combat.rules.toys.attacks.damage import known_reactions
from combat.rules.toys.attacks.hits import Attempt
from combat.rules.toys.attacks.reach import CLOSE, is_from_afar, is_plainly_too_far
from combat.rules.toys.attacks.reactions import IMMUNE, NORMAL, USUAL_REACTIONS
from combat.rules.toys.characters.body_parts import involved, part_of
from combat.rules.toys.state import Combatant, Habit, Play
from combat.rules.toys.turns import actions_left
from combat.rules.words import counted, listed, quoted


class Attack(RollingCommand, Action):
    """Typed dice are the attacker's: to hit, then for damage."""

    do = "attack"
    target: Id
    attack: Name
    part: OptionalName = ""  # the target's, should the wound be Deep
    parts: Names = ()  # the attacker's, besides those that the skill lists
    modifier: Bonus = 0  # to hit
    cover: Annotated[int, Field(ge=0, le=HEAVY)] | None = None  # by default, as the walls give
    whole_turn: bool = False  # attack again, while an action is left and it could do any harm
    blow: BlowKind = "full"

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.modifier:
            require_gm(play, "put a modifier on an attack", "modifier")

    def _cover(self, play: Play, target: Combatant, *, as_known: bool) -> Cover:
        """Stated by the GM, it allows a blocked line."""
        stated = self.cover if target.id == self.target else None
        cover = cover_for(play, play.combatants[self.who], target, CLOSE, stated, as_known=as_known)
        return cover._replace(is_blocked=False) if cover.is_stated and play.sender.is_gm else cover

    def _attempt(self, play: Play, *, as_known: bool = False) -> Attempt:
        """With `as_known`, from nothing that lies in the fog."""
        attempt = self._in_the_open(play)
        if (cover := self._cover(play, attempt.target, as_known=as_known)).is_blocked:
            raise Refusal(no_line(attempt.attacker, attempt.target), "target")
        return attempt._replace(cover=cover) if cover.remark else attempt

    def _in_the_open(self, play: Play) -> Attempt:
        refuse_if(why_not_turn(play, self.who))
        one, target = play.combatants[self.who], play.combatants[self.target]
        attack = one.sheet.attack(self.attack)
        if attack is None:
            known = listed((each.name for each in one.sheet.usable_attacks), "or")
            raise Refusal(f"{one.name} has no attack {quoted(self.attack)}. Use {known}.", "attack")
        if self.blow != "full" and is_from_afar(attack.skill):
            reason = f"{attack.name} is made from afar, so it cannot be pulled and cannot grab."
            raise Refusal(reason, "blow")
        if self.target == self.who:
            raise Refusal("Pick someone else as the target.", "target")
        refuse_if(why_not_target(play, self.target), "target")
        # A refusal would tell a player what a foe is made of, so a wrong guess lands at random.
        if self.part and play.sender.sight(target) >= Sight.SHEET:
            part_of(target, self.part)
        parts = involved(one, attack.skill, self.parts)
        return Attempt(
            one, attack, parts, self.modifier, target, play.setting.options, blow=self.blow
        )

    def run(self, play: Play) -> None:
        play.reveal(self.who)
        self.take_up_dice(play)
        has_another = self._has_another(play)
        self._attack(play)
        if has_another and self._is_worth_another(play):
            self._attack(play)

    def _has_another(self, play: Play) -> bool:
        return self.whole_turn and not self.end_turn and actions_left(play, self.who) > 1

    def _is_worth_another(self, play: Play, *, as_known: bool = False) -> bool:
        target = play.combatants[self.target]
        if not (target.is_up and play.combatants[self.who].is_up):
            return False
        if self._cover(play, target, as_known=as_known).is_blocked:  # it was pushed
            return False
        if self.blow == "grab":
            return target.grip is None or target.grip.by != self.who
        reactions = known_reactions(target, play.sender.sight(target))
        return reactions.get(self._in_the_open(play).attack.type) != IMMUNE

    def _attack(self, play: Play) -> None:
        attempt = self._attempt(play)
        self.take_action(play)
        habit = Habit(attack=attempt.attack.name, target=self.target)
        if habit != attempt.attacker.habit:
            play.put(replace(attempt.attacker, habit=habit))
        attempt.roll(play, self.part)

    def preview(self, play: Play) -> Preview:
        attempt = self._attempt(play, as_known=not play.sender.is_gm)
        odds, notes = attempt.odds(play.sender), [self._reaction_note(play, attempt)]
        if odds and self.blow == "full":
            one, attack = attempt.attacker, attempt.attack.name
            odds = with_riders(play, odds, one, attack, attempt.target, self.part)
        is_twice = self._has_another(play) and self._is_worth_another(play, as_known=True)
        name = attempt.target.name
        if self.blow == "grab":
            button, notes = f"Grab {name}{', in two tries' * is_twice}", [GRAB_NOTE]
        elif self.blow == "pulled":
            button, notes = (
                f"Pull {'two blows' if is_twice else 'a blow'} at {name}",
                [PULLED_NOTE, *notes],
            )
        else:
            button = f"Attack {name}{' twice' * is_twice}"
        inches = distance(attempt.attacker, attempt.target) or 0
        if is_plainly_too_far(attempt.attack.skill, inches):
            button += f", {counted(round(inches, 1), 'inch', 'inches')} away"
            notes.insert(0, "That looks out of reach: move closer, or ask the GM.")
        return Preview((odds,) if odds else (), button, " ".join(filter(None, notes)))

    def aims(self, play: Play, targets: Sequence[str]) -> Iterator[Aim]:
        if self.target not in targets:
            return
        attempt = self._in_the_open(play)
        part = (f"at the {self.part}",) if self.part else ()
        for target in (play.combatants[who] for who in targets):
            inches = distance(attempt.attacker, target)
            if (cover := self._cover(play, target, as_known=not play.sender.is_gm)).is_blocked:
                yield Aim(target.id, inches, None, terms=(NO_LINE,), is_blocked=True)
                continue
            same = attempt._replace(target=target, cover=cover)
            chance, words = same.chance(play.sender), same.cover_words
            is_far = is_plainly_too_far(attempt.attack.skill, inches or 0)
            yield Aim(target.id, inches, chance, is_far, (words, *part) if words else part, words)

    def _reaction_note(self, play: Play, attempt: Attempt) -> str:
        target, kind = attempt.target, attempt.attack.type
        reaction = known_reactions(target, play.sender.sight(target)).get(kind)
        if reaction is None:
            usual = "" if USUAL_REACTIONS[kind] == NORMAL else " Most toys are immune."
            return f"Nobody has seen yet what {kind} does to {target.name}.{usual}"
        return "" if reaction == NORMAL else f"{target.name} is {reaction} to {kind}."
