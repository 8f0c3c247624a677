"""The tracks and the chase, as pieces that lie beside the scene."""

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.progress import Chase, ProgressTrack, Runner
from combat.rules.tracks.chases import EndChase, MoveRunner
from combat.rules.tracks.commands import RemoveTrack, RenameTrack, RevealTrack, StepTrack
from combat.rules.value import Value
from combat.screens.fragment import Fragment
from combat.screens.payload import Payload, command
from combat.screens.shared.face import Face, face_of


class TrackPiece(Fragment):
    template = "table/tracks/track.html"
    track: ProgressTrack
    is_gm: bool

    def step(self, by: int) -> Payload:
        return command(StepTrack, track=self.track.name, steps=by)

    @property
    def rename(self) -> Payload:
        return command(RenameTrack, track=self.track.name)

    @property
    def reveal(self) -> Payload:
        return command(RevealTrack, track=self.track.name)

    @property
    def remove(self) -> Payload:
        return command(RemoveTrack, track=self.track.name)


class Marker(Value):
    runner: Runner
    name: str
    face: Face

    def move(self, by: int) -> Payload:
        return command(MoveRunner, who=self.runner.who, spaces=by)


class ChasePiece(Fragment):
    template = "table/tracks/chase.html"
    end = command(EndChase)
    chase: Chase
    quarry: Marker
    pursuer: Marker
    is_gm: bool

    @property
    def standing(self) -> str:
        chase, quarry, pursuer = self.chase, self.quarry.name, self.pursuer.name
        return {
            "caught": f"{pursuer} has caught {quarry}",
            "escaped": f"{quarry} has escaped {pursuer}",
            "": f"{quarry} is {chase.gap} ahead of {pursuer}, and {chase.to_go} from safety",
        }[chase.outcome]


class Board(Fragment):
    """Its styles are fetched along with its first piece."""

    template = "table/tracks/board.html"
    pieces: tuple[Fragment, ...] = ()


_EMPTY = Board("tracks")


def chase_piece(seen: AnyPerception, name: str = "chase") -> ChasePiece | None:
    def marker(runner: Runner) -> Marker:
        one = seen.combatants[runner.who]
        return Marker(runner, one.name, face_of(one))

    if (chase := seen.chase) is None:
        return None
    return ChasePiece(name, chase, marker(chase.quarry), marker(chase.pursuer), seen.viewer.is_gm)


def track_pieces(seen: AnyPerception, name: str = "progress") -> tuple[TrackPiece, ...]:
    """Numbered among those that the seat sees."""
    tracks = enumerate(seen.tracks)
    return tuple(TrackPiece(f"{name}-{n}", track, seen.viewer.is_gm) for n, track in tracks)


def board(seen: AnyPerception) -> Board:
    pieces = tuple(filter(None, (chase_piece(seen), *track_pieces(seen))))
    return Board("tracks", pieces) if pieces else _EMPTY
