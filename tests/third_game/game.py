"""The whole of Pillow Fight: take turns in order of joining, and swing until one side is down."""

from dataclasses import dataclass

from combat.rules.commands import checks, wounds
from combat.rules.commands.fights import TurnEnded, next_round, why_not_turn
from combat.rules.commands.shared import SHARED_COMMANDS
from combat.rules.engine import hooks, perception, seen, sheet, state
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id
from combat.rules.engine.game import Game, StateTypes, Wording
from combat.rules.engine.options import Options
from combat.rules.engine.viewer import Sight
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Die, Modifier, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.ruleset import Ruleset
from combat.rules.fudge.track import Track
from combat.rules.refusal import refuse_if

LADDER = Ladder(-3, ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb"))
TRACK = Track(("ruffled", "floored"), down_at="floored")
RULESET = Ruleset(
    ladder=LADDER,
    attributes=("Swing", "Balance"),
    attribute_range=(-3, 3),
    track=TRACK,
    round_seconds=3,
)


class Sheet(sheet.Sheet):
    ruleset = RULESET

    @property
    def wound_boxes(self):
        return {"ruffled": 1, "floored": 1}


@dataclass(frozen=True, kw_only=True)
class Combatant(state.Combatant):
    sheet: Sheet


@dataclass(kw_only=True)
class Fight(state.Fight):
    turn: str | None = None
    acted: tuple[str, ...] = ()

    @property
    def current(self):
        return self.turn


def roll(play, who, trait, against, modifier=0):
    trait, level = play.combatants[who].sheet.trait(trait)
    faces, typed = play.base_dice(who)
    modifiers = (Modifier("modifier", modifier),) if modifier else ()
    dice, result = tuple(map(Die, faces)), level + modifier + sum(faces)
    return Roll(who, trait, result, dice, level, modifiers, against, typed=typed)


def close_turn(fight):
    fight.acted, fight.turn = (*fight.acted, fight.turn), None


class Check(checks.Check):
    def throw(self, play, difficulty):
        made = roll(play, self.who, self.trait, difficulty, self.modifier)
        name = play.combatants[self.who].name
        return checks.Checked(who=name, rolls=(made,), success=checks.meets(made))

    def odds(self, play, difficulty):
        needed = difficulty - self.modifier - play.combatants[self.who].sheet.level(self.trait)
        return odds.Odds(self.trait, odds.chance_that(odds.dice(BASE_DICE), lambda n: n >= needed))


class Swung(Event, kind="pillows.swung"):
    says = "swings a pillow at {target}"
    rule = "swinging"
    target: str


class Swing(OwnCommand):
    do = "swing"
    turn_bound = True
    target: Id

    def run(self, play):
        refuse_if(why_not_turn(play, self.who))
        one, target = play.reveal(self.who), play.combatants[self.target]
        refuse_if(wounds.why_not_harm(target), "target")
        made = roll(play, self.who, "Swing", target.sheet.level("Balance"))
        play.tell(Swung(who=one.name, target=target.name, rolls=(made,)), one, target)
        if checks.meets(made):
            wounds.inflict(play, self.target, "ruffled")
        close_turn(play.running)


class JoiningOrder(hooks.TurnOrder):
    def settle(self, play):
        fight = play.fight
        standing = [one.id for one in play.fighters() if one.is_up]
        if fight is None or fight.turn in standing:
            return
        resting = {*fight.acted, *(fight.surprised if fight.round == 1 else ())}
        if standing and resting.issuperset(standing):
            next_round(play)
            fight.acted, resting = (), set()
        self.give_turn(play, next((who for who in standing if who not in resting), None))

    def end_turn(self, play, who):
        refuse_if(why_not_turn(play, who))
        play.tell(TurnEnded(who=play.combatants[who].name), play.combatants[who])
        close_turn(play.running)

    def give_turn(self, play, who):
        play.running.turn = who
        play.running.turns_begun += 1

    def order(self, state):
        return [one.id for one in state.fighters()]


class Seen(seen.Seen):
    def __init__(self, one, sight, track):
        super().__init__(one, sight, track)
        self.balance = one.sheet.level("Balance") if sight >= Sight.DEFENCES else None


class Perception(perception.Perception):
    seen_type = Seen


PILLOWS = Game(
    key="pillows",
    title="Pillow Fight",
    wording=Wording(tagline="Feathers everywhere."),
    ruleset=RULESET,
    types=StateTypes(
        sheet=Sheet,
        options=Options,
        combatant=Combatant,
        fight=Fight,
        campaign=state.CampaignState,
    ),
    commands=(*SHARED_COMMANDS, Check, Swing),
    turns=JoiningOrder(),
    perception=Perception,
    ready_made_in="tests.third_game",
)
