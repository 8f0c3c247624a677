"""Random play among powers and conditions that set each other off."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.chance import Luck
from combat.rules.powers.modifiers import is_stunned
from tests.rules.deadlands.test_random_play import RandomDeadlands
from tests.rules.powers.test_conditions import BOTH, STRONG, conditions_giving, effects_of
from tests.rules.toys.test_random_play import ToysAtRandom
from tests.support.powers import MARK, always, duel, power
from tests.support.random_play import randomness

MOST_TOLD = 1000  # by one command, among three. A loop would pass it at once
RESISTED = {"resist": STRONG}
BURNING = {"name": "Burning", "shake_off": STRONG, "each_turn": [{"damage": "Poor"} | RESISTED]}
DAZED = {"name": "Dazed", "stunned": True, "rounds": 2}
POWERS = [
    power({"condition": BURNING} | RESISTED, {"push": 3}, name="Flame", aim={"shape": "enemies"}),
    power({"condition": DAZED}, name="Stare", roll={"trait": "Strength", "against": "Strength"}),
    power({"heal": "scratch"}, {"end_condition": "Burning"}, name="Mend", takes="free", uses=2),
    power(
        {"damage": "Fair"} | RESISTED,
        MARK | RESISTED,
        name="Bomb",
        roll=STRONG,
        aim={"shape": "burst", "size": 8},
    ),
]


class WithPowers:
    def __init__(self, random):
        self.cast = tuple(one | {"sheet": one["sheet"] | {"powers": POWERS}} for one in self.cast)
        self.weights = self.weights | {"use": 40, "resist": 6, "give_chip": 3}
        super().__init__(random)

    def options(self):
        return super().options() | {"own_resistance": self.random.random() < 0.9}

    def way_forward(self):
        current = self.state.fight and self.state.fight.current
        if current and self.state.combatants[current].put_off:
            return {"do": "resist", "who": current}
        return super().way_forward()

    def actor(self, do):
        waiting = [who for who, one in self.state.combatants.items() if one.put_off]
        return self.random.choice(waiting) if do == "resist" and waiting else super().actor(do)

    def values(self, one):
        names = [written["name"] for written in POWERS]
        return super().values(one) | {"power": names, "chips": [["white"], ["red"]]}

    def command(self):
        command = super().command()
        return {"targets": [self.anyone()]} | command if command["do"] == "use" else command


class DeadlandsWithPowers(WithPowers, RandomDeadlands):
    pass


class ToysWithPowers(WithPowers, ToysAtRandom):
    pass


@pytest.mark.parametrize("play", [DeadlandsWithPowers, ToysWithPowers])
@settings(max_examples=max(1, settings.default.max_examples // 25))
@given(randomness)
def test_any_run_of_commands_leaves_a_sound_table(play, random):
    play(random).play(80)


def maybe_resisted(effects):
    extras = st.lists(st.sampled_from([{}, RESISTED]), min_size=2, max_size=2)
    return st.builds(lambda some, more: list(map(dict.__or__, some, more)), effects, extras)


CHAINS = maybe_resisted(effects_of(2))


@BOTH
@settings(max_examples=max(1, settings.default.max_examples // 3))
@given(st.lists(conditions_giving(CHAINS), min_size=2, max_size=2), CHAINS, st.integers(0, 99))
def test_every_command_ends_and_so_does_every_run_of_rolls(rules, chains, each_turn, seed):
    """A gift renews its conditions each turn, and a free power gives everyone more of them."""
    effects = [{"condition": terms} | RESISTED for terms in chains]
    area = power(*effects, takes="free", aim={"shape": "burst", "size": 5})
    own = [area, always("Cursed", each_turn=each_turn)]
    options = {"own_resistance": True} | ({"auto_deal": True} if rules == "deadlands" else {})
    table, luck = duel(*own, rules=rules, bart={"powers": own}, options=options), Luck(seed)
    cast = list(table.state.combatants)

    def send(do, **arguments):
        assert len(table.send({"do": do, **arguments}, luck)) < MOST_TOLD

    for who in cast if rules == "deadlands" else ():
        send("always_keep_best", who=who)
    send("use", who="bart", power="Zap", targets=cast)
    send("start", **{"deal": True} if rules == "deadlands" else {})
    rolls_in = Counter()  # by round
    for _ in range(20):
        one = table.state.combatants.get(table.state.fight.current)
        if one is None:
            break
        if one.put_off:
            rolls_in[table.state.fight.round] += 1
            send("resist", who=one.id)
        else:
            assert one.is_up
            assert not is_stunned(one)
            send("end_turn", who=one.id)
    # The power's two; and of four conditions, a roll to shake each off and two for its effects.
    assert max(rolls_in.values(), default=0) <= 2 + 4 * 3
