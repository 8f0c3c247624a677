"""The whole of Pillow Fight: take turns in order of joining, and swing until one side is down."""

from dataclasses import dataclass

from combat.rules.commands import checks, wounds
from combat.rules.commands.fights import TurnEnded, next_round, why_not_turn
from combat.rules.commands.shared import SHARED_COMMANDS
from combat.rules.engine import sheet, state
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id
from combat.rules.engine.game import Game
from combat.rules.engine.viewer import Sight
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Die, Modifier, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Track
from combat.rules.refusal import refuse_if

LADDER = Ladder(-3, ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb"))
TRACK = Track(("ruffled", "floored"), down_at="floored")


class Sheet(sheet.Sheet):
    ladder = LADDER
    attribute_names = ("Swing", "Balance")
    attribute_range = (LADDER.lowest, LADDER.highest)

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


class Pillows(Game):
    key = "pillows"
    title = "Pillow Fight"
    tagline = "Feathers everywhere."
    ladder = LADDER
    track = TRACK
    round_seconds = 3

    sheet_type = Sheet
    options_type = state.Options
    combatant_type = Combatant
    fight_type = Fight
    setting_type = state.CampaignState
    commands = (*SHARED_COMMANDS, Check, Swing)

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

    def describe(self, state, combatant, sight):
        if sight < Sight.DEFENCES:
            return {}
        return {"balance": LADDER.word(combatant.sheet.level("Balance"))}

    def felt(self, state, view):
        return {"names": [view["combatants"][who]["name"] for who in view["order"]]}

    def prompt(self, state, viewer, view):
        row = [view["combatants"][who] for who in view["order"]]
        one = state.combatants.get(view["current"])
        turn = one and {
            "who": one.id,
            "name": one.name,
            "mine": viewer.controls(one),
            "targets": [(o["id"], o["name"]) for o in row if o["side"] != one.sheet.side],
        }
        return {"turn": turn}
