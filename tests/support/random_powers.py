"""Powers and conditions of every shape, made up at random in a game's own words."""

from combat.rules.powers.ready_made import ready_made_powers

CONDITIONS = ("Stunned", "Blessed", "Burning")  # few, so that they replace and end each other


def _maybe(random, chance, **fields):
    return fields if random.random() < chance else {}


class Inventor:
    def __init__(self, game, random):
        self.game, self.random = game, random
        self.has_wind = bool(game.types.sheet.vocabulary.wind)

    def trait(self):
        return self.random.choice(self.game.ruleset.attributes)

    def roll(self):
        levels = self.game.ruleset.ladder.between(-1, 1)
        return {"trait": self.trait(), "difficulty": self.random.choice(levels)}

    def condition(self, depth=1):
        pick = self.random.choice
        does = [
            {"modifier": pick((-2, 1)), **_maybe(self.random, 0.5, on=[self.trait()])},
            {"armour": pick((-1, 2))},
            {"move": pick((0, 0.5, 2))},
            {"stunned": True},
        ]
        if depth < 3:
            does.append({"each_turn": [self.effect(depth)]})
        ends = ({"rounds": pick((1, 3))}, {"seconds": 10}, {"shake_off": self.roll()})
        return {"name": pick(CONDITIONS), **pick(does), **pick(ends)}

    def effect(self, depth=0):
        """`depth` counts the conditions that it is inside."""
        pick, ruleset = self.random.choice, self.game.ruleset
        words = self.game.types.sheet.vocabulary
        amounts = range(1, 5) if words.counts_damage else ruleset.ladder.between(-2, 1)
        kinds = [
            {"damage": pick(amounts), "type": pick(words.damage_types or [""])},
            {"heal": pick(ruleset.track.levels)},
            {"condition": self.condition(depth + 1)},
            {"end_condition": pick(CONDITIONS)},
        ]
        kinds += [] if depth else [{"push": pick((1, 40))}]
        kinds += [{"wind": "1d6"}] if self.has_wind else []
        return pick(kinds) | _maybe(self.random, 0.4, resist=self.roll())

    def aim(self):
        shape = self.random.choice(("self", "one", "burst", "cone", "enemies", "friends"))
        size = {"size": self.random.choice((3, 15))} if shape in {"burst", "cone"} else {}
        far = _maybe(self.random, 0.4 * (shape != "self"), range=self.random.choice((0, 5, 25)))
        return {"shape": shape, **size, **far}

    def used(self, name):
        aim, random = self.aim(), self.random
        opposed = {"trait": self.trait(), "against": self.trait()}
        rolls = [None, self.roll(), None if aim["shape"] == "self" else opposed]
        return {
            "name": name,
            "aim": aim,
            "roll": random.choice(rolls),
            "effects": [self.effect() for _ in range(random.choice((0, 1, 1, 2, 3)))],
            "text": "Sparks fly.",
            **_maybe(random, 0.2, takes="free"),
            **_maybe(random, 0.4, uses=2, refill=random.choice(("never", "fight", "session"))),
            **_maybe(random, 0.2 * self.has_wind, wind="1d4"),
        }

    def powers(self, sheet):
        """One to use, one from the game's library, and perhaps one that works by itself."""
        attacks = getattr(sheet, sheet.vocabulary.attacks, ())
        library = [power for power in ready_made_powers(self.game) if power.when != "on_hit"]
        made = [self.used("Zap"), self.random.choice(library).model_dump(mode="json")]
        if attacks and self.random.random() < 0.5:
            rides = {"when": "on_hit", "with": self.random.choice(attacks).name}
            made.append({"name": "Sting", **rides, "effects": [self.effect()]})
        return made
