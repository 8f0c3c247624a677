"""A stretch of play as a short story, place by place, of only what one seat saw."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from combat.exchange.story.episode import Episode, Fight
from combat.exchange.story.prose import Prose
from combat.exchange.story.seen_events import place_at_start, round_at_start, seen_events
from combat.exchange.story.sessions import Stretch, stretches
from combat.rules.commands.fights import FightBegan, FightEnded
from combat.rules.commands.launch import Launched
from combat.rules.engine.events import Event
from combat.rules.engine.game import AnyGame
from combat.rules.engine.viewer import Viewer
from combat.rules.growth.awards import Awarded
from combat.rules.scenes.travel import SceneShown
from combat.screens.shared.story import Block, Chapter, Recap
from combat.table.library.recap_words import words_for
from combat.table.storage.log import Entry
from combat.table.storage.snapshot import Table


@dataclass
class _Place:
    name: str
    episodes: list[Episode] = field(default_factory=list)


class _Evening:
    def __init__(self, game: AnyGame, place: str = "", resumed_in_round: int = 0) -> None:
        self._game, self._launched, self._fights = game, "", 0
        self._places = [_Place(place)]
        self._rewards = Prose()
        self._begin(
            Fight(game, "The fight goes on", resumed_in_round)
            if resumed_in_round
            else Episode(game)
        )

    def _begin(self, episode: Episode) -> None:
        self.now = episode
        self._places[-1].episodes.append(episode)

    def take(self, entry: Entry, event: Event) -> None:
        match event:
            case SceneShown():
                self._move_to(event.name)
            case Launched():
                self._launched = "" if isinstance(self.now, Fight) else event.name
            case FightBegan():
                usual = "Another fight" if self._fights else "A fight"
                is_named = self._launched not in {"", self._places[-1].name}
                self._begin(Fight(self._game, self._launched if is_named else usual))
                self._launched, self._fights = "", self._fights + 1
            case FightEnded():
                if isinstance(self.now, Fight):
                    self.now.is_over = True
                self._begin(Episode(self._game))
            case Awarded():
                self._rewards.put(object(), str(entry.line(self._game, event)))
            case _:
                self.now.take(entry, event)

    def _move_to(self, name: str) -> None:
        """A fight that moves is told where it began."""
        if name != self._places[-1].name:
            self._places.append(_Place(name))
            if not isinstance(self.now, Fight):
                self._begin(Episode(self._game))

    @property
    def has_news(self) -> bool:
        """As of the event that it has just taken."""
        return self.now.has_news or bool(self._rewards.parts)

    def chapters(self, heroes: Collection[str]) -> Iterator[Chapter]:
        for number, place in enumerate(self._places):
            blocks = [block for episode in place.episodes for block in episode.blocks(heroes)]
            if blocks:
                yield Chapter(place.name or "Elsewhere" * bool(number), tuple(blocks))
            elif number and place.name:
                yield Chapter("", (Block("paragraph", f"The story moves on to {place.name}."),))
        if self._rewards.parts:
            yield Chapter("Rewards", tuple(self._rewards.blocks()))


def recap(table: Table, viewer: Viewer, stretch: Stretch) -> Recap:
    start = place_at_start(table, viewer, stretch), round_at_start(table, viewer, stretch)
    evening = _Evening(table.game, *start)
    began: datetime | None = stretch.opened
    for entry, event in seen_events(table, viewer, stretch):
        evening.take(entry, event)
        if not began and evening.has_news:
            began = entry.at
    heroes = {one.name for one in table.perception(viewer).combatants.values() if one.is_hero}
    return Recap(
        title=stretch.title,
        address=stretch.address,
        began=began,
        is_latest=stretch.is_latest,
        gm=table.game.wording.gm,
        gm_words=words_for(table, stretch.address).text,
        chapters=tuple(evening.chapters(heroes)),
    )


def has_a_story(table: Table, viewer: Viewer, stretch: Stretch) -> bool:
    """It reads no further than the first thing worth telling."""
    evening = _Evening(table.game)
    for entry, event in seen_events(table, viewer, stretch):
        evening.take(entry, event)
        if evening.has_news:
            return True
    return bool(words_for(table, stretch.address).text)


def worth_a_recap(table: Table, viewer: Viewer) -> list[Stretch]:
    """Every session, and any play outside one in which this seat saw something happen."""
    return [one for one in stretches(table) if one.is_session or has_a_story(table, viewer, one)]


def last_session(table: Table) -> Stretch | None:
    """The latest that has closed."""
    closed = (one for one in reversed(stretches(table)) if one.is_session and not one.is_latest)
    return next(closed, None)
