"""The editor's sentences. Writing them out also gives the power that they say, yet to be checked.

The game's `Vocabulary` says which of them are on offer.
"""

from contextlib import suppress
from typing import Any

from combat.rules.engine.fields import MOST_BONUS
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.ladder import FAIR, GOOD
from combat.rules.powers.model import (
    MOST_EFFECTS,
    MOST_EFFECTS_EACH_TURN,
    MOST_NESTED,
    MOST_TRAITS,
)
from combat.rules.powers.power_words import advantages
from combat.rules.words import signed
from combat.screens.shared.power_editor.blanks import Block, Change, Choice, Sentence, Values, plain
from combat.screens.shared.power_editor.draft import Draft
from combat.screens.shared.power_editor.patterns import damage_levels, usual_traits
from combat.screens.shared.power_editor.values import OPPOSED, SECONDS_IN

Document = dict[str, Any]

_WHENS = (
    Choice("action", "takes an action"),
    Choice("free", "takes no action"),
    Choice("always", "is always on"),
    Choice("on_hit", "rides on a hit"),
)
_REFILLS = (
    Choice("never", "until it is restocked", "in all"),
    Choice("fight", "each fight"),
    Choice("session", "each session"),
)
_SHAPES = (
    Choice("one", "one target"),
    Choice("self", "its user"),
    Choice("burst", "a burst"),
    Choice("cone", "a cone"),
    Choice("enemies", "every enemy in sight"),
    Choice("friends", "every friend in sight"),
)
_KINDS = (
    Choice("damage", "takes damage", "takes"),
    Choice("wind", "loses Wind", "loses"),
    Choice("condition", "gains a condition", "is"),
    Choice("end_condition", "loses a condition", "stops being"),
    Choice("heal", "is healed", "heals"),
    Choice("push", "is pushed"),
)
_MOVES = (Choice("0.5", "at half speed"), Choice("2", "at double speed"), Choice("0", "not at all"))
_UNITS = (*plain(("rounds", *SECONDS_IN)), Choice("ended", "until it is ended"))
_BONUSES = [bonus for bonus in range(MOST_BONUS, -MOST_BONUS - 1, -1) if bonus]
_SIGNED = [Choice(str(bonus), signed(bonus)) for bonus in _BONUSES]
_ADVANTAGES = [Choice(str(bonus), advantages(bonus)) for bonus in _BONUSES]
_WHO = {"self": "Its user", "one": "The target"}


class Sentences(Draft):
    def __init__(self, game: AnyGame, values: Values, owner: Sheet | None = None) -> None:
        super().__init__(game, values, owner)
        self.blocks: list[Block] = []
        self._words = game.types.sheet.vocabulary
        self._levels = plain(reversed(game.ruleset.ladder.words))
        self._fair, self._good = game.ruleset.ladder.between(FAIR, GOOD)
        self._usual = usual_traits(game)
        self._is_always = False

    def power(self) -> Document:
        name = self.text(self._card("").sentence(), "name", "Its name", hint="Its name")
        use = self._card("Use")
        power = {"name": name, **self._when(use.sentence("It"))}
        self._is_always = power["when"] == "always"
        if not self._is_always:
            power |= self._costs(use) | self._roll(use)
        elif self._words.has_luck and self.clause(use, "luck", "A luck die", "Brings a luck die"):
            power["luck"] = True
        power["aim"] = self._aim(power["when"])
        power["effects"] = self._effects(self._caught(power["aim"]), "effects")
        if self.values.get("text?"):
            use = self._card("In words")
        if line := self.clause(use, "text", "Words of your own"):
            power["text"] = self.long_text(line, "text", "What the table cannot work out")
        return power

    def hex(self) -> Document:
        aim = self._aim("used")
        return {"aim": aim, "effects": self._effects(self._caught(aim), "effects", has_hands=True)}

    def condition(self) -> Document:
        card = self._card("Each of them")
        return self._condition(card, card.sentence("is"), "", 1)

    def _card(self, title: str) -> Block:
        self.blocks.append(card := Block(title))
        return card

    def _caught(self, aim: Document) -> Block:
        return self._card(_WHO.get("self" if self._is_always else aim["shape"], "Everyone caught"))

    def _when(self, line: Sentence) -> Document:
        whens = [one for one in _WHENS if one.value != "on_hit" or self._words.attacks]
        when = self.choice(line, "when", "When it works", whens)
        if when in {"action", "free"}:
            return {"when": "used", "takes": when}
        power = {"when": when, "takes": "free" if self.values.get("takes") == "free" else "action"}
        if when == "on_hit":
            line.say("with")
            sheets = [self.owner] if self.owner else self.game.ready_made
            names = dict.fromkeys(name for sheet in sheets for name in sheet.attack_names())
            power["with"] = self.name(line, "with", "The attack", plain(names))
        return power

    def _costs(self, card: Block) -> Document:
        costs: Document = {}
        if line := self.clause(card, "uses", "Limited uses", "Has"):
            costs["uses"] = self.number(line, "uses", "The number of uses", "3")
            line.say("use" if costs["uses"] == "1" else "uses")
            costs["refill"] = self.choice(line, "refill", "When they come back", _REFILLS)
        if self._words.wind and (line := self.clause(card, "wind", "A cost in Wind", "Costs")):
            costs["wind"] = self.text(line, "wind", "Its cost in Wind", "1d6")
            line.say("Wind")
        return costs

    def _roll(self, card: Block) -> Document:
        if not (line := self.clause(card, "roll", "A roll to use it", "Roll")):
            return {}
        trait = self.trait(line, "roll.trait", "The trait to roll", self._usual.aim)
        line.say("against")
        choices = [Choice(OPPOSED, "a trait of the target's", "their"), *self._levels]
        difficulty = self.choice(line, "roll.difficulty", "The difficulty", choices, self._fair)
        if difficulty != OPPOSED:
            return {"roll": {"trait": trait, "difficulty": difficulty}}
        against = self.trait(line, "roll.against", "The target's trait", self._usual.nerve)
        return {"roll": {"trait": trait, "against": against}}

    def _aim(self, when: str) -> Document:
        if when == "always":
            return {"shape": "self" if self.values.get("aim.shape") == "self" else "one"}
        card, step = self._card("Aim"), self.game.scale.token_size
        line = card.sentence("At")
        shapes = _SHAPES if when == "used" else _SHAPES[:2]
        shape = self.choice(line, "aim.shape", "Whom it catches", shapes)
        aim: Document = {"shape": shape}
        if shape in {"burst", "cone"}:
            line.say("of")
            label = "The burst's radius" if shape == "burst" else "The cone's length"
            aim["size"] = self.length(line, "aim.size", label, 2 * step)
        has_range = when == "used" and shape != "self"
        if has_range and (reach := self.clause(card, "aim.range", "A range", "within")):
            aim["range"] = self.length(reach, "aim.range", "The range", 10 * step)
        return aim

    def _effects(
        self, card: Block, key: str, depth: int = 0, *, has_hands: bool = False
    ) -> list[Document]:
        """`depth` counts the conditions that these are within."""
        most = MOST_EFFECTS_EACH_TURN if depth else MOST_EFFECTS
        ids, effects = self.entries(key, most), []
        for index, one in enumerate(ids):
            self.alias(f"{key}.{index}", f"{key}.{one}")
            block, at = card.block(), f"{key}.{one}."
            without = Change("Remove this effect", {key: " ".join(ids[:index] + ids[index + 1 :])})
            line = block.sentence("each turn" if depth else "and" if index else "", without)
            effects.append(effect := self._effect(block, line, at, depth))
            label = "A least poker hand"
            if has_hands and (hand := self.clause(block, f"{at}hand", label, "only with")):
                hands = plain(self._words.hands)
                effect["hand"] = self.choice(hand, f"{at}hand", "The least hand", hands, "Two pair")
                hand.say("or better")
        if depth and len(ids) < most:
            card.more.append(self.adding(key, ids, "Something each turn"))
        elif len(ids) < most:
            card.add = self.adding(key, ids, "Another effect" if ids else "An effect")
        return effects

    def _effect(self, block: Block, line: Sentence, at: str, depth: int) -> Document:
        kind = self.choice(line, f"{at}kind", "What happens", self._kinds(at, depth))
        effect: Document = {}
        if kind == "condition":
            effect[kind] = self._condition(block, line, f"{at}condition.", depth + 1)
        elif kind == "damage":
            effect |= self._damage(line, at)
        elif kind == "wind":
            effect[kind] = self.text(line, at + kind, "The Wind lost", "1d6")
            line.say("Wind")
        elif kind == "heal":
            line.say("a wound up to")
            wounds = [Choice(*pair) for pair in self.game.ruleset.track.labels.items()]
            effect[kind] = self.choice(line, at + kind, "The worst wound healed", wounds)
        elif kind == "push":
            effect[kind] = self.length(line, at + kind, "The push", self.game.scale.token_size)
        else:
            effect[kind] = self.text(line, at + kind, "The condition to end", hint="Afraid")
        if (depth or not self._is_always) and (
            unless := self.clause(block, f"{at}resist", "A roll to resist", "unless")
        ):
            effect["resist"] = self._resistance(unless, f"{at}resist")
        return effect

    def _kinds(self, at: str, depth: int) -> list[Choice]:
        """One that is chosen stays when its power becomes always on, to be refused and not lost."""
        barred = {
            "damage": not self._words.damage,
            "wind": not self._words.wind,
            "push": depth > 0,
            "condition": depth >= MOST_NESTED,
        }
        kinds = [kind for kind in _KINDS if not barred.get(kind.value)]
        if self._is_always and not depth:
            return [
                one for one in kinds if one.value in {"condition", self.values.get(f"{at}kind")}
            ]
        return kinds

    def _damage(self, line: Sentence, at: str) -> Document:
        if levels := plain(reversed(damage_levels(self.game))):
            damage = {"damage": self.choice(line, f"{at}damage", "The damage", levels, self._fair)}
        else:
            damage = {"damage": self.number(line, f"{at}damage", "The damage", "3")}
        if types := plain(self._words.damage_types):
            damage["type"] = self.choice(line, f"{at}type", "The type of damage", types)
        line.say("damage")
        return damage

    def _resistance(self, line: Sentence, key: str) -> Document:
        trait = self.trait(line, f"{key}.trait", "The trait that they roll", self._usual.body)
        line.say("makes")
        level = self.choice(line, f"{key}.difficulty", "What they need", self._levels, self._good)
        return {"trait": trait, "difficulty": level}

    def _condition(self, block: Block, line: Sentence, at: str, depth: int) -> Document:
        has_end = depth > 1 or not self._is_always
        name = self.text(line, f"{at}name", "The condition's name", hint="Dazed")
        terms = {"name": name, **(self._time(block.sentence(), at) if has_end else {})}
        terms |= self._on_rolls(block, at)
        armour = self._words.armour
        if with_armour := self.clause(block, f"{at}armour", armour.capitalize(), "with"):
            terms["armour"] = self.choice(with_armour, f"{at}armour", armour, _SIGNED, "1")
            with_armour.say(armour)
        if moves := self.clause(block, f"{at}move", "Faster or slower", "moving"):
            terms["move"] = self.choice(moves, f"{at}move", "How it moves", _MOVES)
        if self.clause(block, f"{at}stunned", "Loses its turns", "losing its turns"):
            terms["stunned"] = True
        terms["each_turn"] = self._effects(block, f"{at}each_turn", depth)
        if has_end and (
            until := self.clause(block, f"{at}shake_off", "A roll to shake it off", "or until")
        ):
            terms["shake_off"] = self._resistance(until, f"{at}shake_off")
        return terms

    def _time(self, line: Sentence, at: str) -> Document:
        count = ""
        if self.values.get(f"{at}unit") != "ended":
            line.say("for")
            count = self.number(line, f"{at}count", "The time that it lasts", "2")
        unit = self.choice(line, f"{at}unit", "How it is timed", _UNITS)
        self.alias(f"{at}rounds", f"{at}count")
        self.alias(f"{at}seconds", f"{at}count")
        if unit not in SECONDS_IN:
            return {"rounds": count} if count else {}
        with suppress(ValueError):
            return {"seconds": round(float(count) * SECONDS_IN[unit], 6)}
        return {"seconds": count}

    def _on_rolls(self, block: Block, at: str) -> Document:
        terms: Document = {}
        last = None
        if line := self.clause(block, f"{at}modifier", "A bonus or penalty", "with"):
            terms["modifier"] = self.choice(line, f"{at}modifier", "The modifier", _SIGNED, "-1")
            last = line
        if self._words.has_advantages and (
            line := self.clause(block, f"{at}advantage", "Advantage or Disadvantage", "with")
        ):
            terms["advantage"] = self.choice(line, f"{at}advantage", "How many", _ADVANTAGES, "1")
            last = line
        return terms | {"on": self._traits(block, last, f"{at}on")} if last else terms

    def _traits(self, block: Block, line: Sentence, key: str) -> list[str]:
        ids, traits = self.entries(key, MOST_TRAITS) or ["0"], list[str]()
        for index, one in enumerate(ids):
            line.say("and" if index else "on")
            none = Choice("", "no other" if len(ids) > 1 else "all rolls")
            usual = self._usual.body if index else ""
            if trait := self.trait(line, f"{key}.{one}", "The trait affected", usual, [none]):
                self.alias(f"{key}.{len(traits)}", f"{key}.{one}")
                traits.append(trait)
        if len(traits) == len(ids) < MOST_TRAITS:
            block.more.append(self.adding(key, ids, "Another trait"))
        return traits
