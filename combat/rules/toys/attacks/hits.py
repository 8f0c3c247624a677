"""One attack: the rolls that it takes, its odds, and rolling it."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, Self

from combat.rules.commands import pulled_blows
from combat.rules.commands.grabs import take_hold
from combat.rules.commands.pulled_blows import BlowKind
from combat.rules.commands.wounds import land
from combat.rules.engine.attack_event import AttackEvent
from combat.rules.engine.events import Line, fared
from combat.rules.engine.pool import Pool
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.dice import BASE_DICE, Modifier, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Odds, bands_of, dice, regroup
from combat.rules.fudge.track import DEAD
from combat.rules.powers.resolving import ride_on_hit
from combat.rules.scenes.cover import NO_COVER, Cover, has_fog
from combat.rules.toys.attacks import damage
from combat.rules.toys.attacks.reactions import DAMAGE_BONUS, IMMUNE, USUAL_REACTIONS
from combat.rules.toys.characters.body_parts import involved, known_wounds
from combat.rules.toys.characters.sheet import Attack
from combat.rules.toys.rolls import attribute, gather
from combat.rules.toys.ruleset import BOXES, LADDER, TRACK
from combat.rules.toys.state import Combatant, Options, Play
from combat.rules.words import signed

_BANDS = {"miss": "Miss", "none": "No wound", **TRACK.labels, DEAD: "Dead"}


class Attacked(AttackEvent, kind="toys.attacked"):
    """Its rolls, each only if it was made: attack, defence, damage, Durability."""

    rule = "attacks"
    attack: str
    type: str
    helpless: bool = False
    immune: bool = False
    margin: int | None = None
    wound: str = ""
    cover_words: str = ""  # what gives the target cover, or that it was stated
    blow: BlowKind = "full"  # if it is pulled, `wound` is what it would have been

    def line(self, ladder: Ladder) -> Line:
        if self.blow == "grab":
            working = ". ".join(filter(None, (self._contest(ladder), self.cover_words)))
            outcome = "a hit" if self.hit else "a miss"
            return self.saying(f"grabs at {self.target}", outcome, fared(self.hit), working)
        wound = TRACK.label(self.wound) if self.wound else "no wound"
        if self.blow == "pulled" and self.wound:
            wound = pulled_blows.pulled_words(TRACK, self.wound)
        effect = f"no harm, being immune to {self.type}" if self.immune else wound
        outcome = f"a hit: {effect}" if self.hit else "a miss"
        terms = self.type, "pulled" * (self.blow == "pulled"), self.cover_words
        steps = [", ".join(filter(None, terms)), self._contest(ladder)]
        if self.margin is not None:
            steps.append(f"Damage {signed(self.margin)} on Durability")
        text = f"attacks {self.target} with {self.attack}"
        return self.saying(text, outcome, fared(self.wound), ". ".join(steps))

    def _contest(self, ladder: Ladder) -> str:
        if self.helpless:
            return f"{self.target} is down, and is hit without a roll"
        attack, defence = (ladder.word(roll.result) for roll in self.rolls[:2])
        return (
            f"Attack {attack} against defence {defence}{', and a tie misses' * (attack == defence)}"
        )

    def veiled(self) -> Self:
        return super().veiled().model_copy(update={"margin": None})

    def from_nowhere(self) -> Self:
        """With nothing from which the cover could be worked out."""
        rolls = (
            self.rolls if self.helpless else (self.rolls[0], self.rolls[1].bare(), *self.rolls[2:])
        )
        return self.model_copy(update={"rolls": rolls, "cover_words": ""})


class Attempt(NamedTuple):
    attacker: Combatant
    attack: Attack
    parts: frozenset[str]  # the attacker's, for both of its rolls
    modifier: int
    target: Combatant
    options: Options
    cover: Cover = NO_COVER
    blow: BlowKind = "full"

    @property
    def cover_words(self) -> str:
        """One who is down makes no defence roll for it to add to."""
        return self.cover.remark if self.target.is_up else ""

    def _attack(self) -> Pool:
        extras = attribute(self.attacker, "Dexterity"), Modifier("modifier", self.modifier)
        return gather(self.attacker, self.attack.skill, self.parts, *extras)

    def _defence(self) -> Pool:
        target, skill = self.target, self.target.sheet.defence
        extras = attribute(target, "Mobility"), Modifier("cover", self.cover.level)
        return gather(target, skill, involved(target, skill), *extras)

    def _damage(self, reaction: str) -> Pool:
        bonus = Modifier(f"{reaction} to {self.attack.type}", DAMAGE_BONUS.get(reaction, 0))
        return gather(self.attacker, "Strength", self.parts, bonus)

    def _durability(self) -> Pool:
        return gather(self.target, "Durability", involved(self.target, "Durability"))

    def _wound(self, margin: int) -> str | None:
        return damage.wound_from(margin, one_hit_kills=self.options.one_hit_kills)

    def _as_known(self, viewer: Viewer) -> Self | None:
        if viewer.sight(self.target) < Sight.DEFENCES:
            return None
        return self._replace(target=replace(self.target, wounds=known_wounds(self.target, viewer)))

    def _chance(self) -> Fraction:
        return self._attack().chance_to_beat(self._defence()) if self.target.is_up else Fraction(1)

    def chance(self, viewer: Viewer) -> Fraction | None:
        """To hit, from what the viewer knows alone."""
        known = self._as_known(viewer)
        return known._chance() if known else None

    def odds(self, viewer: Viewer) -> Odds | None:
        """From what the viewer knows alone: an unseen reaction is taken to be the usual one."""
        sight, kind = viewer.sight(self.target), self.attack.type
        if (known := self._as_known(viewer)) is None:
            return None
        reactions = damage.known_reactions(self.target, sight)
        return known._odds(reactions.get(kind, USUAL_REACTIONS[kind]))

    def _odds(self, reaction: str) -> Odds:
        attack, defence, hit = self._attack(), self._defence(), self._chance()
        if self.target.is_up:
            # Totals, so the skills are not named: their own levels are other words.
            title = f"attack {LADDER.word(attack.total)}, defence {LADDER.word(defence.total)}"
        else:
            title = "down, and cannot defend"
        if self.blow == "grab":
            return Odds(f"{self.target.name}: {title}", hit, "to hold")
        chances = {key: hit * chance for key, chance in self._results(reaction).items()}
        chances["miss"] = 1 - hit
        bands = bands_of(TRACK, _BANDS, chances)
        if self.blow == "pulled":
            bands = pulled_blows.pulled_bands(TRACK, chances)
        return Odds(f"{self.target.name}: {title}", hit, "to hit", bands)

    def _results(self, reaction: str) -> dict[str, Fraction]:
        """What a hit would come to, once full boxes have pushed it up."""
        if reaction == IMMUNE:
            return {"none": Fraction(1)}
        durability, is_rolled = self._durability(), self.options.roll_durability
        lead = self._damage(reaction).total - (
            durability.total if is_rolled else self.target.durability
        )

        def result(faces: int) -> str:
            dealt = self._wound(lead + faces)
            if dealt and self.blow == "pulled":
                return pulled_blows.pulled_result(TRACK, dealt, self.target.wounds, BOXES)
            return TRACK.landing(dealt, self.target.wounds, BOXES) if dealt else "none"

        return regroup(dice(2 * BASE_DICE if is_rolled else BASE_DICE), result)

    def _roll_damage(self, play: Play, reaction: str) -> tuple[int, list[Roll]]:
        """The margin, and the rolls that made it."""
        if not self.options.roll_durability:
            against = self.target.durability
            blow = self._damage(reaction).throw(play, against)
            return blow.result - against, [blow]
        blow, resisted = self._damage(reaction).throw(play), self._durability().throw(play)
        return blow.result - resisted.result, [replace(blow, against=resisted.result), resisted]

    def roll(self, play: Play, part: str) -> None:
        """Roll it, tell it and mark the box."""
        target, kind = self.target, self.attack.type
        reaction = target.sheet.reactions[kind]
        rolls = [self._attack().throw(play), self._defence().throw(play)] if target.is_up else []
        hit = not rolls or rolls[0].result > rolls[1].result
        margin = dealt = None
        strikes = hit and self.blow != "grab"
        if strikes and reaction != IMMUNE:
            margin, more = self._roll_damage(play, reaction)
            rolls, dealt = rolls + more, self._wound(margin)
        event = Attacked(
            who=self.attacker.name,
            rolls=tuple(rolls),
            target=target.name,
            who_id=self.attacker.id,
            target_id=target.id,
            attack=self.attack.name,
            type=kind,
            hit=hit,
            helpless=not target.is_up,
            immune=strikes and reaction == IMMUNE,
            margin=margin,
            wound=dealt or "",
            cover_words=self.cover_words,
            blow=self.blow,
        )
        if has_fog(play):
            play.tell_of_place(event, self.attacker, target, cover=event.from_nowhere())
        else:
            play.tell(event, self.attacker, target)
        if hit:
            self._land(play, dealt, part)

    def _land(self, play: Play, dealt: str | None, part: str) -> None:
        who, target, kind = self.attacker.id, self.target.id, self.attack.type
        if self.blow == "grab":
            take_hold(play, who, target)
            return
        damage.show_reaction(play, target, kind)
        if self.blow == "full":
            if dealt:
                land(play, target, dealt, part, kind)
            ride_on_hit(play, who, self.attack.name, target)
        elif dealt:
            pulled_blows.land_pulled(play, target, dealt, kind)
