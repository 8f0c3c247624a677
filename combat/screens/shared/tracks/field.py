"""The field with which a roll is made for a track."""

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Partial
from combat.screens.shared.choices import Option


class TrackField(Partial):
    template = "table/tracks/field.html"
    options: tuple[Option, ...]


def track_field(seen: AnyPerception) -> TrackField | None:
    """None while there is no track to move."""
    options = tuple(
        (track.name, f"{track.name}{' (secret)' if track.secret else ''}, on a {track.moves_on}")
        for track in seen.tracks
        if not track.is_done
    )
    return TrackField((("", "None"), *options)) if options else None
