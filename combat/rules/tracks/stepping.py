"""Finding a track and moving it, by hand or by a roll."""

from collections.abc import Sequence
from dataclasses import replace

from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import fold
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.progress import ProgressTrack
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.words import quoted


class TrackEvent(Event):
    rule = "tracks"
    track: ProgressTrack

    @property
    def title(self) -> str:
        return self.track.name + (" (secret)" if self.track.secret else "")


class TrackMoved(TrackEvent, kind="track_moved"):
    tone = "verdict"

    def line(self, ladder: Ladder) -> Line:
        return self.saying(self.title, self.track.standing)


class TrackDone(TrackEvent, kind="track_done"):
    tone = "verdict"
    memorable = True

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"{self.title} {self.track.ending}")


def tell_of_track(play: AnyPlay, event: TrackEvent) -> None:
    (play.confide if event.track.secret else play.tell)(event)


def track_named(tracks: Sequence[ProgressTrack], name: str) -> ProgressTrack | None:
    return next((track for track in tracks if fold(track.name) == fold(name)), None)


def find_track(play: AnyPlay, name: str) -> ProgressTrack:
    """One refusal for the unknown and the secret, so that guessing at names tells nothing."""
    track = track_named(play.setting.tracks, name)
    if track is None or (track.secret and not play.sender.is_gm):
        raise Refusal(f"There is no track called {quoted(name)}.", "track")
    return track


def track_for_roll(play: AnyPlay, name: str, *, is_secret: bool = False) -> ProgressTrack | None:
    """The one that a roll is made for, if it names any."""
    if not name:
        return None
    track = find_track(play, name)
    if track.is_done:
        raise Refusal(f"{track.name} {track.ending} already.", "track")
    if is_secret and not track.secret:
        raise Refusal("Players would see that track move. Roll in the open for it.", "track")
    return track


def put_track(play: AnyPlay, track: ProgressTrack) -> None:
    tracks = tuple(track if old.name == track.name else old for old in play.setting.tracks)
    play.setting = replace(play.setting, tracks=tracks)


def step(play: AnyPlay, track: ProgressTrack, by: int) -> None:
    if (moved := track.stepped(by)) != track:
        put_track(play, moved)
        tell_of_track(play, (TrackDone if moved.is_done else TrackMoved)(track=moved))


def follow_roll(play: AnyPlay, track: ProgressTrack, *, succeeded: bool, failed: bool) -> None:
    """A tie is neither."""
    if succeeded if track.moves_on == "success" else failed:
        step(play, track, 1)


def with_same_steps(
    earlier: Sequence[ProgressTrack], was: Sequence[ProgressTrack], now: Sequence[ProgressTrack]
) -> tuple[ProgressTrack, ...]:
    """The `earlier` tracks, had the change from `was` to `now` been made to them."""

    def moved_back(track: ProgressTrack) -> ProgressTrack:
        first, second = track_named(earlier, track.name), track_named(was, track.name)
        return track.stepped(first.taken - second.taken) if first and second else track

    return tuple(map(moved_back, now))
