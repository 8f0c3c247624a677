from collections import Counter

from hypothesis import given, settings

from combat.rules.toys.ruleset import BOXES, TRACK
from tests.rules.toys.playroom import foe, toy
from tests.support.random_play import RandomPlay, randomness

USES = {"Brawl": ["arms"], "Dodge": ["legs"], "Repair": ["arms", "head"]}
FIRE = [{"name": "Claw", "type": "Fire"}, {"name": "Squirt", "type": "Water"}]
ACTIONS = {"move", "attack", "repair"}


class ToysAtRandom(RandomPlay):
    rules = "toys"
    cast = (
        toy("Bear", seat="ann", Repairability="Great", skill_parts=USES),
        toy("Clay", seat="bob", Repairability="Superb", reactions={"Fire": "vulnerable"}),
        foe("Robot", Mobility="Good", Repairability="Good", attacks=FIRE, parts="hull, arms"),
        foe("Lint", group="Fluff"),
        foe("Mote", group="Fluff"),
        foe("Moth", hidden=True, Dexterity="Good", skill_parts=USES),
        foe("Shadow", mysterious=True, reactions={"Ripping": "immune"}),
    )
    weights = RandomPlay.weights | {"attack": 8, "repair": 12, "move": 3, "wound": 4}

    def __init__(self, random):
        super().__init__(random)
        self.actions = Counter()

    def options(self):
        names = ("roll_durability", "one_hit_kills", "typed_dice", "show_odds")
        return {name: self.random.random() < 0.6 for name in names}

    def values(self, one):
        hurt = [other for other in self.state.combatants.values() if other.wounds] or [one]
        patient = self.random.choice(hurt)
        return super().values(one) | {
            "attack": [attack.name for attack in one.sheet.usable_attacks],
            "inches": [1, 12, 30],
            "part": [*one.sheet.parts, *(wound.part for wound in one.wounds)],
            "parts": [one.sheet.parts[:1]],
            "move_wound.to": one.sheet.parts,
            "wound.type": ["Fire", "Smashing"],
            "repair.target": [patient.id],
            "repair.level": [wound.level for wound in patient.wounds],
        }

    def command(self):
        command = super().command()
        return {"materials": True} | command if command["do"] == "repair" else command

    def check(self, before, command):
        self.count_actions(before, command)
        for one in self.state.combatants.values():
            assert all(count <= BOXES[level] for level, count in TRACK.counts(one.wounds).items())
            assert all((w.part in one.sheet.parts) == (w.level == "deep") for w in one.wounds)
        if fight := self.state.fight:
            assert fight.current is None or self.state.combatants[fight.current].is_up
            for who, work in fight.work.items():
                assert self.state.combatants[who].is_up
                assert work.wound in self.state.combatants[work.target].wounds

    def count_actions(self, before, command):
        """Counted here from the commands, and not read from the game's own tally."""
        is_action = command["do"] in ACTIONS
        if command["do"] == "use" and before.is_fighting(command["who"]):
            power = before.combatants[command["who"]].sheet.power(command["power"])
            is_action = power.takes == "action"
        if is_action and before.fight:
            assert command["who"] == before.fight.current
            self.actions[before.fight.round, command["who"]] += 1
            assert max(self.actions.values()) <= 2
        elif command["do"] in {"undo", "start", "add"}:
            self.actions.clear()


@settings(max_examples=max(1, settings.default.max_examples // 5))
@given(randomness)
def test_in_random_play_nobody_gets_a_third_action_and_the_fight_can_always_go_on(random):
    ToysAtRandom(random).play(80)


@settings(max_examples=max(1, settings.default.max_examples // 5))
@given(randomness)
def test_junk_is_refused_with_a_sentence_or_played_by_the_rules(random):
    ToysAtRandom(random).play(80, junk=0.7)
