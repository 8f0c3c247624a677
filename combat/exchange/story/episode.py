"""One fight, or the play in one place between fights, told in brief."""

from collections.abc import Collection, Iterator

from combat.exchange.story import rolls
from combat.exchange.story.blows import Blows
from combat.exchange.story.prose import Prose, Several
from combat.rules.commands.ask_tally import Tallied
from combat.rules.commands.chat import Said
from combat.rules.commands.checks import Asked, Checked
from combat.rules.commands.combatants import Arrived
from combat.rules.commands.conditions import ConditionBegan
from combat.rules.commands.contest_events import Contested
from combat.rules.commands.fights import JoinedFight, RoundBegan, Surprised
from combat.rules.engine.attack_event import AttackEvent
from combat.rules.engine.defeat import SideDown, defeat_in_words
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import Revealed
from combat.rules.scenes.looking import Sighted
from combat.rules.words import counted
from combat.screens.shared.face import face_beside
from combat.screens.shared.story import Block
from combat.table.journal.commands import HandoutShown
from combat.table.storage.log import Entry

_MOST_LUCKY_BLOWS = 2
_LONGEST_QUOTE = 240


class Episode:
    """The play between fights. A `Fight` leaves out more."""

    def __init__(self, game: AnyGame) -> None:
        self.prose = Prose()
        self._game = game
        self._blows = Blows(self.prose, game.ruleset.track)
        self._version = 0
        self._lucky_blows = 0
        self._asked: set[tuple[str, str]] = set()  # who, and the trait
        self._answers: list[tuple[str, str]] = []  # each trait, with the sentence that told it

    def take(self, entry: Entry, event: Event) -> None:
        if entry.version != self._version:
            self._version = entry.version
            self._blows.begin_entry()
        line = entry.line(self._game, event)
        if isinstance(event, AttackEvent):
            self._attack(event, line)
        if not (self._blows.take(event, line) or self._roll(event, line)):
            self._tell(event, line)

    def _attack(self, event: AttackEvent, line: Line) -> None:
        if rolls.luck_of(event) and self._lucky_blows < _MOST_LUCKY_BLOWS:
            self._lucky_blows += 1
            self.prose.say(rolls.attack_told(event, line, hit=event.hit))

    def _roll(self, event: Event, line: Line) -> bool:
        """Whether it is about a roll. The party's answers give way to their tally."""
        match event:
            case Asked():
                self._asked.add((event.who, fold(event.trait)))
            case Checked():
                trait, sentence = fold(event.rolls[0].trait), rolls.check_told(event, line)
                if rolls.stands_out(event):
                    self.prose.say(sentence)
                elif (event.who, trait) in self._asked:
                    self.prose.say(sentence)
                    self._answers.append((trait, sentence))
                if not event.secret:
                    self._asked.discard((event.who, trait))
            case Tallied():
                for trait, sentence in self._answers:
                    if trait == fold(event.trait):
                        self.prose.parts.pop(sentence, None)
                self._answers = [one for one in self._answers if one[1] in self.prose.parts]
                self.prose.say(rolls.tally_told(event))
            case Contested():
                self.prose.say(rolls.contest_told(event))
            case _:
                return False
        return True

    def _tell(self, event: Event, line: Line) -> None:
        match event:
            case Said() if event.voice:
                face = face_beside(self._game.types.sheet.faces.key, event.voice)
                words = event.text[:_LONGEST_QUOTE] + "…" * (len(event.text) > _LONGEST_QUOTE)
                who = f"{event.who} ({event.voice.by})" if event.voice.by else event.who
                self.prose.put(quote := Block("quote", words, who=who, face=face), quote)
            case HandoutShown():
                self.prose.put(handout := Block("handout", event.title, page=event.page), handout)
            case Revealed():
                self.prose.count_in([event.who], "comes out of hiding", "come out of hiding")
            case _ if sentence := event.retold(line.ladder or self._game.ruleset.ladder):
                self.prose.say(sentence)
            case _:
                self._tell_small_thing(event, line)

    def _tell_small_thing(self, event: Event, line: Line) -> None:
        match event:
            case Arrived():
                self.prose.count_in(_arrivals(event), "arrives", "arrive")
            case Sighted():
                self.prose.count_in((event.who, *event.others), "is sighted", "are sighted")
            case ConditionBegan():
                self.prose.count_in([event.who], f"is {event.condition}", f"are {event.condition}")
            case _ if line.rolls and vars(event).get("label"):
                self.prose.say(str(line))
            case _ if line.tone == "good":
                self.prose.say(f"{line.who} {line.text}")

    @property
    def has_news(self) -> bool:
        """Arrivals alone are only the table being set."""
        told = (part for part in self.prose.parts.values() if str(part))
        return bool(self._blows.toll()) or not all(map(_is_arrival, told))

    def blocks(self, heroes: Collection[str]) -> Iterator[Block]:
        return self.prose.blocks(ending=[self._blows.toll()])


def _is_arrival(part: object) -> bool:
    return isinstance(part, Several) and part.verbs[0] == "arrives"


def _arrivals(event: Arrived) -> list[str]:
    return [f"{event.who} ×{event.count}" if event.count > 1 else event.who, *event.others]


class Fight(Episode):
    def __init__(self, game: AnyGame, title: str, round_: int = 1) -> None:
        super().__init__(game)
        self.title, self.round, self.is_over, self._verdict = title, round_, False, ""

    def _tell(self, event: Event, line: Line) -> None:
        match event:
            case RoundBegan():
                self.round = event.round
            case SideDown():
                in_sight = event.in_sight and event.side == "foes"
                self._verdict = defeat_in_words(
                    event.side, in_sight=in_sight, gave_up=event.gave_up
                )
            case _:
                super()._tell(event, line)

    def _attack(self, event: AttackEvent, line: Line) -> None:
        self._verdict = ""  # whoever was said to be down, the fight has gone on
        super()._attack(event, line)

    def _tell_small_thing(self, event: Event, line: Line) -> None:
        match event:
            case Arrived() | JoinedFight():
                names = _arrivals(event) if isinstance(event, Arrived) else [event.who]
                self.prose.count_in(names, "joins the fight", "join the fight")
            case Surprised():
                self.prose.count_in([event.who], "is caught off guard", "are caught off guard")

    @property
    def has_news(self) -> bool:
        return True

    def _ending(self) -> str:
        if not self.is_over:
            return f"In round {self.round}, the fight is not yet over"
        verdict = self._verdict[:1].lower() + self._verdict[1:]
        return f"After {counted(self.round, 'round')}, {verdict or 'the fight is over'}"

    def blocks(self, heroes: Collection[str]) -> Iterator[Block]:
        yield Block("fight", self.title)
        ending = self._ending(), self._blows.toll()
        yield from self.prose.blocks([self._blows.sides(heroes)], ending)
