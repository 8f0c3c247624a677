"""The GM makes, steps, renames, reveals and removes tracks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.engine.command import Command
from combat.rules.engine.events import Line
from combat.rules.engine.fields import Name
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.progress import MOST_STEPS, MOST_TRACKS, MovesOn, ProgressTrack, Steps
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.tracks import chases
from combat.rules.tracks.stepping import (
    TrackEvent,
    find_track,
    put_track,
    step,
    tell_of_track,
    track_named,
)
from combat.rules.words import quoted


class TrackMade(TrackEvent, kind="track_made"):
    def line(self, ladder: Ladder) -> Line:
        kind = "countdown" if self.track.countdown else "track"
        return self.saying(f"A new {kind}, {self.title}", self.track.standing)


class TrackRevealed(TrackEvent, kind="track_revealed"):
    tone = "verdict"
    memorable = True

    def line(self, ladder: Ladder) -> Line:
        track = self.track
        standing = f"it {track.ending}" if track.is_done else track.standing
        return self.saying(f"{track.name} is revealed", standing)


class TrackRenamed(TrackEvent, kind="track_renamed"):
    was: str

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"{self.was} is now called {self.title}")


class TrackRemoved(TrackEvent, kind="track_removed"):
    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"{self.title} is put away")


def _require_free_name(tracks: Sequence[ProgressTrack], name: str) -> None:
    if same := track_named(tracks, name):
        raise Refusal(f"There is already a track called {quoted(same.name)}.", "name")


class AddTrack(Command):
    do = "add_track"
    name: Name
    steps: Steps = 4
    countdown: bool = False
    secret: bool = False
    moves_on: MovesOn | None = None  # by default failures run a countdown down

    def run(self, play: AnyPlay) -> None:
        tracks = play.setting.tracks
        _require_free_name(tracks, self.name)
        if len(tracks) >= MOST_TRACKS:
            raise Refusal(f"A table holds {MOST_TRACKS} tracks. Remove one first.")
        track = ProgressTrack(
            name=self.name,
            steps=self.steps,
            countdown=self.countdown,
            secret=self.secret,
            moves_on=self.moves_on or ("failure" if self.countdown else "success"),
        )
        play.setting = replace(play.setting, tracks=(*tracks, track))
        tell_of_track(play, TrackMade(track=track))


class StepTrack(Command):
    """Towards its end, or with a negative number back."""

    do = "step_track"
    track: Name
    steps: Annotated[int, Field(ge=-MOST_STEPS, le=MOST_STEPS)] = 1

    def run(self, play: AnyPlay) -> None:
        track = find_track(play, self.track)
        if not self.steps:
            raise Refusal("Say how many steps: 1 is on, and -1 is back.", "steps")
        if track.stepped(self.steps) == track:
            place = track.ending if track.is_done else "is at its start"
            raise Refusal(f"{track.name} {place} already.", "steps")
        step(play, track, self.steps)


class RenameTrack(Command):
    """Rolls that have been asked for still move it."""

    do = "rename_track"
    track: Name
    name: Name

    def run(self, play: AnyPlay) -> None:
        setting, old = play.setting, find_track(play, self.track)
        if self.name == old.name:
            raise Refusal("That is its name already.", "name")
        _require_free_name([other for other in setting.tracks if other is not old], self.name)
        new = replace(old, name=self.name)
        play.setting = replace(
            setting,
            tracks=tuple(new if track is old else track for track in setting.tracks),
            asks=tuple(
                replace(ask, track=new.name) if ask.track == old.name else ask
                for ask in setting.asks
            ),
        )
        tell_of_track(play, TrackRenamed(track=new, was=old.name))


class RevealTrack(Command):
    do = "reveal_track"
    track: Name

    def run(self, play: AnyPlay) -> None:
        track = find_track(play, self.track)
        if not track.secret:
            raise Refusal(f"{track.name} is no secret.", "track")
        put_track(play, track := replace(track, secret=False))
        play.tell(TrackRevealed(track=track))


class RemoveTrack(Command):
    do = "remove_track"
    track: Name

    def run(self, play: AnyPlay) -> None:
        track = find_track(play, self.track)
        kept = tuple(other for other in play.setting.tracks if other is not track)
        play.setting = replace(play.setting, tracks=kept)
        tell_of_track(play, TrackRemoved(track=track))


COMMANDS = (
    *(AddTrack, StepTrack, RenameTrack, RevealTrack, RemoveTrack),
    *(chases.StartChase, chases.MoveRunner, chases.EndChase),
)
