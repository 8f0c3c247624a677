"""The parts of a typed roll: `4dF+Guts-1 to stay calm vs Good = +0--`.

Whatever might change the roll, and is not understood, is refused and never left in the label.
"""

import re
from dataclasses import dataclass, field

from combat.rules.commands.slash_commands import names
from combat.rules.commands.slash_commands.hints import a_check, how_to_roll
from combat.rules.commands.slash_commands.keyboards import EM_DASH, plain
from combat.rules.commands.slash_commands.traits import Basis, Traits
from combat.rules.fudge.dice import BASE_DICE
from combat.rules.refusal import Malformed
from combat.rules.words import listed, quoted, signed

_WHOLE = r"(?![\w%]|[.,/]\d)"
_DICE = re.compile(rf"(?:\+ ?)?(?:(\d{{1,4}}) ?)?d(f|%|\d{{1,4}}){_WHOLE}", re.IGNORECASE)
_SIGNED = rf"(\+|-|\bplus |\bminus ) ?(\d{{1,3}}){_WHOLE}"
_MODIFIER = re.compile(_SIGNED, re.IGNORECASE)
_MODIFIER_IN_LABEL = re.compile(rf"(?:(?<=[ ,])|(?<!\()(?=\+)){_SIGNED}", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"\d{1,3}(?= ?\+)")
_BRACKETED = re.compile(r" ?\(([+-]?\d)\)")
_VERSUS = re.compile(r"\b(vs?\b\.?|versus\b|against\b) ?", re.IGNORECASE)
_NUMBERED_LEVEL = re.compile(rf"[+-]?\d{_WHOLE}")
_TYPED = re.compile(r"= ?([-+\d ]+?)(?:\.?$| (?=[^-+\d ]))")
_ARITHMETIC = re.compile(
    r"^-?\d|^-\w+$|^(?:plus|minus)\b|[+=±]|[-*/<>^!\u00d7\u00f7] ?\.?\d|\b\d*d(?:f|\d+)\b|^x ?\d",
    re.IGNORECASE,
)
_ADVANTAGE = re.compile(r"(?:with |at )?(?:an? )?(?:dis)?adv(?:antage)?", re.IGNORECASE)
_PUNCTUATION = " .,:;!?-"


@dataclass
class Formula:
    basis: Basis | None = None
    fudge_dice: int | None = None
    ordinary_dice: list[tuple[int, int]] = field(default_factory=list)  # count and sides
    modifier: int = 0
    difficulty: str = ""
    typed: str = ""
    words: str = ""  # a label with no # before it
    comment: str = ""  # what follows a #

    @property
    def label(self) -> str:
        return f"{self.words} {self.comment}".strip()


def _unclear(traits: Traits, text: str) -> Malformed:
    how = how_to_roll(traits.game)
    return Malformed(f"{quoted(text.strip())} is not clear in that roll. {how}", "text")


def _amount(modifier: re.Match[str]) -> int:
    return int(modifier[2]) * (1 if modifier[1].lower() in {"+", "plus "} else -1)


def _without(written: str, start: int, end: int) -> str:
    return f"{written[:start].rstrip()} {written[end:].lstrip()}".strip()


class _Reader:
    """Each step takes its own part out of the text, and returns what is left."""

    def __init__(self, traits: Traits) -> None:
        self.traits, self.ladder, self.formula = traits, traits.ladder, Formula()
        self.has_modifier = False

    def terms(self, written: str) -> str:
        """The sum that a roll starts with."""
        text, at = plain(written), 0
        if first := _FIRST_NUMBER.match(text):
            self.formula.modifier, at = int(first[0]), first.end()
        while end := self._term(text, written, at):
            at = end + text.startswith(" ", end)
        return written[at:]

    def _term(self, text: str, written: str, at: int) -> int | None:
        at += text.startswith(" ", at)
        formula = self.formula
        if dice := _DICE.match(text, at):
            if formula.ordinary_dice and not dice[0].startswith("+"):
                return None  # some tables drop two dice with "4d6 d2"
            self._add_dice(dice)
            return dice.end()
        if modifier := _MODIFIER.match(text, at):
            if written.startswith(f"{EM_DASH} ", at) and re.match(r" \w", text[modifier.end() :]):
                raise _unclear(self.traits, written[at:])  # as likely to be the start of a label
            formula.modifier += _amount(modifier)
            self.has_modifier = True
            return modifier.end()
        start = len(text) - len(text[at:].removeprefix("+").lstrip())
        is_term = (at == 0 and not _VERSUS.match(text)) or start > at
        if formula.basis or not is_term or not (read := self.traits.read(text[start:])):
            return None
        formula.basis, end = read[0], start + read[1]
        return self._past_number(text, end, formula.basis.name) if formula.basis.is_level else end

    def _add_dice(self, dice: re.Match[str]) -> None:
        count, sides = dice[1], dice[2].lower()
        if sides != "f":
            self.formula.ordinary_dice.append((int(count or 1), int(sides.replace("%", "100"))))
        else:
            self.formula.fudge_dice = (self.formula.fudge_dice or 0) + int(count or BASE_DICE)

    def _past_number(self, text: str, end: int, level: str) -> int:
        """Sheets write a level as "Great (+2)"."""
        number = _BRACKETED.match(text, end)
        return number.end() if number and int(number[1]) == self.ladder.level(level) else end

    def typed_dice(self, written: str) -> str:
        typed = _TYPED.search(plain(written))
        if typed is None:
            return written
        self.formula.typed = written[slice(*typed.span(1))]
        return _without(written, *typed.span())

    def comment(self, written: str) -> str:
        at = plain(written).find("#")
        if at < 0:
            return written
        self.formula.comment = written[at + 1 :].strip()
        return written[:at]

    def difficulty(self, written: str) -> str:
        text = plain(written)
        for versus in _VERSUS.finditer(text):
            rest = text[versus.end() :]
            found, number = names.leading(rest, self.ladder.words), _NUMBERED_LEVEL.match(rest)
            if found.names:
                level, end = found.names[0], self._past_number(rest, found.end, found.names[0])
            elif number:
                level, end = number[0], number.end()
            else:
                self._refuse_misspelt_level(versus[1], rest)
                continue
            if _MODIFIER.match(rest[end:].lstrip()):
                example = a_check(self.traits.game)
                raise Malformed(f"Put modifiers before the vs, as in {example}.", "text")
            self.formula.difficulty = level
            return _without(written, versus.start(), versus.end() + end)
        return written

    def _refuse_misspelt_level(self, versus: str, rest: str) -> None:
        """But "against the ghost" is only a label."""
        if meant := names.near_start(re.sub(r"(?i)^an? ", "", rest), self.ladder.words):
            raise Malformed(f"Did you mean vs {meant}? If it is a label, put # before it.", "text")
        if versus.lower() != "against" or " " not in rest.strip():
            levels = listed(self.ladder.words, "or")
            raise Malformed(f"{quoted(rest)} is not a level. Use {levels}.", "text")

    def later_modifiers(self, written: str) -> str:
        while modifier := _MODIFIER_IN_LABEL.search(plain(f" {written}")):
            self.formula.modifier += _amount(modifier)
            written = _without(f" {written}", *modifier.span())
        return written

    def label(self, written: str) -> None:
        text = plain(written)
        words = text.strip(_PUNCTUATION + "()[]{}<>*_`")
        if _ARITHMETIC.search(text.strip()) or words[:1].isdigit():
            raise _unclear(self.traits, written)
        if _ADVANTAGE.fullmatch(words):
            raise Malformed("The chat takes no Advantages. Use the Roll button.", "text")
        self._refuse_stray_basis(re.sub(r"(?i)^(?:at|on) ", "", words))
        start = len(text) - len(text.lstrip(_PUNCTUATION))
        self.formula.words = written[start:].strip(" ,")

    def _refuse_stray_basis(self, words: str) -> None:
        """A level on its own, or a trait after bare dice, was meant to count."""
        formula = self.formula
        found = names.leading(words, self.ladder.words)
        name = found.names[0] if found.names and found.end == len(words) else None
        is_whole_sum = formula.ordinary_dice or (formula.fudge_dice and self.has_modifier)
        if not (name or formula.basis or is_whole_sum):
            name = names.near_start(words, [*self.traits.on_sheet, *self.ladder.words])
        if name:
            modifier, basis = signed(formula.modifier) if formula.modifier else "", formula.basis
            meant = f"{basis.name}{modifier} vs {name}" if basis else f"4dF+{name}{modifier}"
            raise Malformed(f"Did you mean {meant}? If it is a label, put # before it.", "text")


def read_formula(written: str, traits: Traits) -> Formula:
    reader = _Reader(traits)
    rest = reader.comment(reader.typed_dice(reader.terms(written)))
    reader.label(reader.later_modifiers(reader.difficulty(rest)))
    return reader.formula
