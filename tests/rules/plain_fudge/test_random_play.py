from hypothesis import given, settings

from combat.rules.plain_fudge.settings.model import ATTRIBUTES, LADDER, SKILLS
from tests.rules.plain_fudge.arena import ARMED
from tests.support.powers import power
from tests.support.random_play import RandomPlay, randomness
from tests.support.rehearsal import foe, hero

BURN = {
    "name": "Burning",
    "each_turn": [{"damage": 2}],
    "shake_off": {"trait": "Agility", "difficulty": "Good"},
}
POWERS = [
    power({"damage": 4}, {"condition": BURN}, roll={"trait": "Willpower", "against": "Dodge"}),
    power({"heal": "hurt"}, name="Mend", uses=2, takes="free"),
    power(
        {"push": 2, "resist": {"trait": "Strength", "difficulty": "Good"}},
        name="Shove",
        when="on_hit",
        **{"with": "Sword"},
    ),
]
SHORT = [{"name": "Nick", "from": 1, "boxes": 2}, {"name": "Out", "from": 4, "down": True}]


class FudgeAtRandom(RandomPlay):
    rules = "fudge"
    cast = (
        hero("Ada", seat="ann", fudge_points=5, experience=40, **ARMED),
        hero("Doc", seat="bob", fudge_points=5, shield=1, attributes={"Health": "Good"}),
        foe("Ogre", scale=2, armour=1, powers=POWERS, **ARMED),
        foe("Imp", group="Imps", **ARMED),
        foe("Sprite", group="Imps"),
        foe("Lurker", hidden=True, attributes={"Agility": "Great"}, **ARMED),
        foe("Shadow", mysterious=True, **ARMED),
    )
    weights = RandomPlay.weights | {"attack": 14, "move": 3, "spend_point": 4, "set_rules": 5}

    def options(self):
        names = ("typed_dice", "own_resistance", "approve_edits")
        return {name: self.random.random() < 0.5 for name in names}

    def way_forward(self):
        forward = super().way_forward()
        if forward and "who" in forward and self.state.combatants[forward["who"]].put_off:
            return forward | {"do": "resist"}
        return forward

    def values(self, one):
        """Few settings, since each new one takes a while to make a game of."""
        return super().values(one) | {
            "weapon": list(one.sheet.attack_names()),
            "blow": ["full", "pulled", "grab"],
            "yards": [1, 10, 30],
            "on": ["roll", "wound"],
            "points": [1, 2],
            "attack.difficulty": ["", "", "", self.game.ruleset.ladder.word(0)],
            "set_rules.ladder": [list(LADDER), ["Dire", *(f"{word}ish" for word in LADDER[:6])]],
            "set_rules.attributes": [list(ATTRIBUTES), ["Might", "Agility", "Sword"]],
            "set_rules.skills": [["Evade" if s == "Dodge" else s for s in SKILLS if s != "Sword"]],
            "set_rules.wounds": [SHORT],
            "set_rules.combat": ["simultaneous", "simultaneous", "alternating"],
        }

    def check(self, before, command):
        game, state = self.game, self.state
        assert game is game.under(state.setting)
        for one in state.combatants.values():
            assert type(one.sheet) is game.types.sheet
            counts = game.ruleset.track.counts(one.wounds)
            assert all(count <= one.sheet.wound_boxes[level] for level, count in counts.items())
        if command["do"] == "attack":
            assert command["who"] == before.fight.current
            assert command["who"] not in before.fight.acted


@settings(max_examples=max(1, settings.default.max_examples // 16))
@given(randomness)
def test_in_random_play_the_rules_can_change_at_any_time_and_the_fight_goes_on(random):
    FudgeAtRandom(random).play(80)


@settings(max_examples=max(1, settings.default.max_examples // 25))
@given(randomness)
def test_junk_is_refused_with_a_sentence_or_played_by_the_rules(random):
    FudgeAtRandom(random).play(80, junk=0.7)
