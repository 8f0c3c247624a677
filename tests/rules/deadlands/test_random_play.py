from hypothesis import given, settings

from combat.rules.deadlands.characters.creation import discardable
from combat.rules.deadlands.characters.sheet import ATTRIBUTES
from combat.rules.deadlands.initiative import deck
from combat.rules.playing_cards import DECK
from tests.support.random_play import RandomPlay, randomness
from tests.support.rehearsal import WATCHER, everything_shown, foe, hero

DRAWN = {"name": "Revolver", "kind": "ranged", "rate": 3, "state": "drawn"}
BURNS = [{"damage": "Fair"}, {"condition": {"name": "Singed", "modifier": -1}, "hand": "Two pair"}]
HEXES = [
    {"name": "Spark", "level": "Good", "wind": "2d6"},
    {"name": "Scorch", "level": "Great", "aim": {"shape": "enemies"}, "effects": BURNS},
]
ANSWERS = {"interrupt", "pass", "step_in", "standing_answer"}


class RandomDeadlands(RandomPlay):
    rules = "deadlands"
    cast = (
        hero("Ada", seat="ann", attributes={"Agility": "Superb"}, weapons=[DRAWN, "Knife"]),
        hero("Doc", seat="bob", weapons=["Derringer"], hexes=HEXES, boxes={"hurt": 0}),
        foe("Bart", group="Gang", weapons=[DRAWN], armour=1),
        foe("Clem", group="Gang", weapons=[DRAWN], attributes={"Health": "Terrible"}),
        foe("Ghoul", mysterious=True, weapons=["Sabre"], hexes=HEXES),
        foe("Lurker", hidden=True, weapons=[DRAWN], load="huge"),
    )
    weights = RandomPlay.weights | {
        **dict.fromkeys(("hold", "shoot"), 8),
        **dict.fromkeys(("interrupt", "step_in", "strike", "spend_chip", "keep", "heal"), 3),
    }

    def __init__(self, random):
        super().__init__(random)
        self.finished = set()

    def options(self):
        return {
            "deal_every": self.random.choice((1, 3)),
            "auto_deal": self.random.random() < 0.5,
            "declare_actions": self.random.random() < 0.8,
            "typed_dice": self.random.random() < 0.8,
        }

    def way_forward(self):
        fight = self.state.fight
        if fight and fight.declaration:
            return {"do": "pass", "who": fight.declaration.waiting[0]}
        if fight and not fight.current and any(not hand.kept for hand in fight.hands):
            return {"do": "keep_best_for_all"}
        if fight and fight.phase == "deal" and any(one.is_up for one in self.state.fighters()):
            return {"do": "deal"}
        return super().way_forward()

    def weight(self, do):
        """Declarations are brief, so make the most of them and of the holds that cause them."""
        fight = self.state.fight
        if fight and fight.declaration and do in {*ANSWERS, "withdraw", "wound", "remove", "mark"}:
            return 10
        if fight and fight.holds and do in {"act", "shoot", "strike", "quick_draw", "cast", "use"}:
            return 12
        return super().weight(do)

    def actor(self, do):
        holders = list(self.state.fight.holds) if self.state.fight else []
        holding_chips = [one.id for one in self.state.combatants.values() if one.chips]
        if do in ANSWERS and holders:
            return self.random.choice(holders)
        if do == "spend_chip" and holding_chips:
            return self.random.choice(holding_chips)
        return super().actor(do)

    def values(self, one):
        hand = self.state.fight and self.state.fight.hand_of(one.id)
        draft = self.state.setting.drafts.get("")
        five = (
            [card for card in draft.cards if card != discardable(draft.cards)[0]] if draft else []
        )
        return super().values(one) | {
            "keep.card": hand and hand.cards,
            "card": DECK,
            "weapon": list(one.weapons) or ["Stick"],
            "mode": ["aimed", "snap"],
            "range": ["point_blank", "long"],
            "shots": [1, 2],
            "called": ["head"],
            "advantage": [-3, 1],
            "extra_effect": ["Quietly"],
            "state": ["holstered", "dropped", "drawn"],
            "loaded": [0, 1],
            "hex": ["Spark", "Scorch"],
            **dict.fromkeys(("amount", "wind"), ("1d4", "3d6")),
            "damage.level": ["Poor", "Great"],
            "overrule.level": ["none", "hurt", "dead"],
            "blow": [0, 1],
            "chip": one.chips or ["white", "red", "legend"],
            "spend_chip.on": ["roll", "wound", "scratches", "nothing"],
            "ask": ["always", "about", "targeted", "not_this_round"],
            "yards": [2, 30],
            "create_character.sheet": [{"name": "Zeke", "skills": {"Shootin'": "Great"}}],
            "attributes": [dict(zip(ATTRIBUTES, five, strict=False))],
            "primary": ["Gunplay"],
            "secondary": ["Town"],
        }

    def check(self, before, command):
        fight = self.state.fight
        if fight:
            self.check_cards(fight)
            assert all(self.state.combatants[t.who].is_up for t in fight.turns)
            assert all(self.state.combatants[who].is_up for who in fight.holds)
        is_same_round = fight and before.fight and fight.round == before.fight.round
        if is_same_round and command["do"] != "undo":
            self.check_nobody_acts_twice(before.fight, fight, command)
        else:
            self.finished = set()

    def check_cards(self, fight):
        held = [card for hand in fight.hands for card in hand.cards]
        assert sorted([*held, *fight.discards, *deck.pile(fight)]) == sorted(DECK)
        dealt_in = [who for hand in fight.hands for who in hand.members]
        assert len(dealt_in) == len(set(dealt_in))
        face_up = {hand.kept for hand in fight.hands if hand.shown}
        shown = everything_shown(self.game, self.state, WATCHER, self.table.view(WATCHER))
        assert not [card for card in DECK if repr(card) in shown and card not in face_up]

    def check_nobody_acts_twice(self, was, now, command):
        playing = [turn.who for turn in now.turns]
        waiting = [who for turn in now.turns for who in turn.followers]
        assert len({*playing, *waiting}) == len(playing) + len(waiting)
        self.finished |= {turn.who for turn in was.turns} - {*playing, *now.holds}
        if command["do"] == "end_turn":
            self.finished.add(command["who"])
        if command["do"] == "give_turn":
            self.finished.discard(command["who"])
        self.finished &= self.state.combatants.keys()
        assert not self.finished & {*playing, *waiting, *now.holds}


def share(part):
    """A part of the profile's examples, since each is a long game."""
    return settings(max_examples=max(1, int(settings.default.max_examples * part)))


@share(0.2)
@given(randomness)
def test_any_run_of_commands_leaves_a_sound_table(random):
    RandomDeadlands(random).play(200)


@share(0.1)
@given(randomness)
def test_junk_arguments_meet_only_refusals(random):
    RandomDeadlands(random).play(400, junk=0.9)
