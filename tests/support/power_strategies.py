"""Hypothesis strategies for powers that use every field."""

from hypothesis import strategies as st

from combat.rules.powers.reading import read_power

NAMES = st.sampled_from(
    ["Zap", "Shootin'", "Low (and slow)", 'A "b", c: d; e\\', "−x", "=1", "on_it"]
)
LEVELS = st.sampled_from(["Poor", "Fair", "Superb"])
LENGTHS = st.sampled_from([0.5, 5, 1234.5678])
BONUSES = st.sampled_from([-10, -1, 2])
ROLLS = st.fixed_dictionaries({"trait": NAMES, "difficulty": LEVELS})


def _some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def _all_of(*parts):
    return st.tuples(*parts).map(lambda some: {k: v for one in some for k, v in one.items()})


def _conditions(game, depth, *, ends=True):
    bonuses = {"advantage": BONUSES} if game.types.sheet.vocabulary.has_advantages else {}
    nested = {"each_turn": st.lists(effects(game, depth + 1), max_size=2)} if depth < 3 else {}
    on_rolls = _some({"modifier": BONUSES}, on=st.lists(NAMES, max_size=2), **bonuses)
    times = st.sampled_from([{}, {"rounds": 2}, {"seconds": 45}, {"seconds": 7200}])
    moves = st.sampled_from([0, 0.5, 2])
    return _all_of(
        _some({"name": NAMES}, armour=BONUSES, move=moves, stunned=st.booleans(), **nested),
        st.just({}) | on_rolls,
        *((times, _some(shake_off=ROLLS)) if ends else ()),
    )


def effects(game, depth=0):
    words = game.types.sheet.vocabulary
    types = {"type": st.sampled_from(words.damage_types)} if words.damage_types else {}
    kinds = [
        _some({"damage": LEVELS}, **types),
        _some({"heal": st.sampled_from(game.ruleset.track.levels)}),
        _some({"end_condition": NAMES}),
        *([_some({"wind": st.just("2d6+1")})] if words.wind else []),
        *([] if depth else [_some({"push": LENGTHS})]),
        *([_some({"condition": _conditions(game, depth + 1)})] * 2 if depth < 3 else []),
    ]
    return _all_of(st.one_of(kinds), _some(resist=ROLLS))


def powers(game):
    words, reach = game.types.sheet.vocabulary, st.just(0) | LENGTHS
    text = _some({"name": NAMES}, text=st.sampled_from(["Loud.", "Two\nlines; (“so”), - x"]))
    costs = _all_of(
        st.sampled_from([{}, {"uses": 0}, {"uses": 2, "refill": "session"}]),
        _some(**{"wind": st.just("1d6")} if words.wind else {}),
        _some(roll=ROLLS, effects=st.lists(effects(game), max_size=3)),
    )
    aims = st.one_of(
        st.just({"shape": "self"}),
        _some({"shape": st.sampled_from(["one", "enemies", "friends"])}, range=reach),
        _some({"shape": st.sampled_from(["burst", "cone"]), "size": LENGTHS}, range=reach),
    )
    attack = next(iter(game.types.sheet(name="A").attack_names()))
    gifts = st.lists(_some({"condition": _conditions(game, 1, ends=False)}), max_size=2)
    luck = {"luck": st.booleans()} if words.has_luck else {}
    kinds = st.one_of(
        _all_of(costs, _some(aim=aims, takes=st.just("free"))),
        _all_of(costs, st.just({"roll": {"trait": "Zap", "against": "Guts"}})),
        _all_of(costs, st.just({"when": "on_hit", "with": attack})),
        _some({"when": st.just("always"), "effects": gifts}, **luck),
    )
    return _all_of(text, kinds).map(lambda written: read_power(game, written))
