"""A blow that is pulled fills Scratches, and at worst knocks out. It is our ruling."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from combat.rules.commands.wounds import mark_wound, set_wounds
from combat.rules.engine.events import Event
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.odds import Band, bands_of
from combat.rules.fudge.track import Track, Wound
from combat.rules.words import counted

BlowKind = Literal["full", "pulled", "grab"]
KNOCKED_OUT = "knocked_out"


def _in_the_plural(label: str) -> str:
    return label + ("es" if label.endswith(("s", "x", "ch", "sh")) else "s")


def pulled_note(lightest: str) -> str:
    return f"It marks only {_in_the_plural(lightest)}, and at worst knocks out."


PULLED_NOTE = pulled_note("Scratch")


class KnockedOut(Event, kind="knocked_out"):
    says = "is knocked out"
    tone = "bad"
    rule = "pulled-blows"
    memorable = True


def scratches_from(track: Track, dealt: str) -> int:
    """One for each level of the wound that it would have been."""
    return track.rank(dealt) + 1


def pulled_words(track: Track, dealt: str) -> str:
    if track.is_disabling(dealt):
        return "a knockout"
    lightest = track.label(track.levels[0])
    return counted(scratches_from(track, dealt), lightest, _in_the_plural(lightest))


def pulled_result(
    track: Track, dealt: str, wounds: Iterable[Wound], boxes: Mapping[str, int]
) -> str:
    """It knocks out if it would have put its target down, or if the Scratches overflow."""
    scratch = track.levels[0]
    overflows = track.scratches(wounds) + scratches_from(track, dealt) > boxes[scratch]
    return KNOCKED_OUT if overflows or track.is_disabling(dealt) else scratch


def pulled_bands(track: Track, chances: Mapping[str, Fraction]) -> tuple[Band, ...]:
    """A knockout has the key, and so the colour, of the wound that puts someone down."""
    marks = _in_the_plural(track.label(track.levels[0]))
    labels = {"miss": "Miss", "none": "No wound", track.levels[0]: marks}
    knockout = {track.down_at: chances.get(KNOCKED_OUT, Fraction())}
    return bands_of(track, labels | {track.down_at: "Knocked out"}, {**chances, **knockout})


def land_pulled(play: AnyPlay, who: str, dealt: str, kind: str = "") -> int:
    """Mark the Scratches, and return how many. A knockout fills the row."""
    before, track = play.combatants[who], play.game.ruleset.track
    boxes, scratch = before.sheet.wound_boxes, track.levels[0]
    knocks_out = pulled_result(track, dealt, before.wounds, boxes) == KNOCKED_OUT
    free = max(0, boxes[scratch] - track.scratches(before.wounds))
    marks: int = free if knocks_out else scratches_from(track, dealt)
    for _ in range(marks):
        mark_wound(play, who, scratch, kind=kind)
    if knocks_out and before.is_up:
        one = play.put(replace(play.combatants[who], knocked_out=True, fights_on=False))
        play.tell(KnockedOut(who=one.name), set_wounds(play, who, one.wounds))
    return marks
