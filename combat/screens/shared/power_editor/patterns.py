"""The patterns that a new power starts from, in any game's own words."""

from contextlib import suppress
from typing import Any, NamedTuple

from combat.rules.engine.game import AnyGame
from combat.rules.fudge.ladder import FAIR, GOOD
from combat.rules.powers.model import Power


class Pattern(NamedTuple):
    title: str
    about: str
    power: Power


class UsualTraits(NamedTuple):
    aim: str
    body: str
    nerve: str


def usual_traits(game: AnyGame) -> UsualTraits:
    """Of the usual names for each, the first that the game has."""
    known = (*game.ruleset.attributes, *game.ruleset.skills)

    def first(*names: str) -> str:
        return next((name for name in names if name in known), known[0] if known else names[-1])

    return UsualTraits(
        aim=first("Throwin'", "Throw", "Dexterity", "Agility"),
        body=first("Health", "Durability", "Strength"),
        nerve=first("Guts", "Courage", "Willpower"),
    )


def damage_levels(game: AnyGame) -> list[str]:
    """Empty in a game that counts damage in numbers."""
    read, levels = game.types.sheet.vocabulary.damage, []
    for word in game.ruleset.ladder.words:
        with suppress(ValueError):
            levels += [word] if read and read(word) == word else []
    return levels


def patterns(game: AnyGame) -> list[Pattern]:
    """Without those that the game has no words for."""
    traits, step, words = usual_traits(game), game.scale.token_size, game.types.sheet.vocabulary
    fair, good = game.ruleset.ladder.between(FAIR, GOOD)
    light, heavy = (fair, good) if damage_levels(game) else ("2", "4")
    throw = {"trait": traits.aim, "difficulty": fair}
    endure = {"trait": traits.body, "difficulty": good}
    poisoned = {"name": "Poisoned", "each_turn": [{"damage": light}], "shake_off": endure}
    afraid = {"name": "Afraid", "modifier": -1, "rounds": 3}
    stand_firm = {"trait": traits.nerve, "difficulty": good}
    written: dict[tuple[str, str], dict[str, Any]] = {
        ("Bolt", "Hurts one target at range"): {
            "roll": throw,
            "aim": {"range": 10 * step},
            "effects": [{"damage": heavy}],
        },
        ("Blast", "Hurts all in a burst"): {
            "uses": 2,
            "roll": throw,
            "aim": {"shape": "burst", "size": 2 * step, "range": 8 * step},
            "effects": [{"damage": heavy}],
        },
        ("Buff", "Helps for a few rounds"): {
            "uses": 1,
            "refill": "fight",
            "effects": [{"condition": {"name": "Emboldened", "modifier": 1, "rounds": 3}}],
        },
        ("Fear", "Shakes every enemy"): {
            "aim": {"shape": "enemies"},
            "effects": [{"condition": afraid, "resist": stand_firm}],
        },
        ("Poison", "Hurts turn after turn"): {
            "aim": {"range": step},
            "effects": [{"condition": poisoned, "resist": endure}],
        },
        ("Heal", "Takes a wound away"): {
            "uses": 1,
            "refill": "fight",
            "aim": {"range": step},
            "effects": [{"heal": game.ruleset.track.levels[:2][-1]}],
        },
        ("Gift", "Is always on"): {
            "when": "always",
            "effects": [{"condition": {"name": "Tough", "armour": 1}}],
        },
        ("Rider", "Adds to a weapon's hit"): {
            "when": "on_hit",
            "with": "Its attack",
            "effects": [{"condition": afraid | {"name": "Reeling"}, "resist": endure}],
        },
        ("Words only", f"The {game.wording.gm} judges it"): {},
    }
    lacking = {
        *(() if words.damage else ("Bolt", "Blast", "Poison")),
        *(() if words.attacks else ("Rider",)),
    }
    return [
        Pattern(title, about, Power.model_validate({"name": title, **fields}))
        for (title, about), fields in written.items()
        if title not in lacking
    ]
