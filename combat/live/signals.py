"""Pings and rulers: what a seat points out to the table. They are not saved."""

import json
from typing import Annotated, Any, Literal, TypedDict

from pydantic import Field

from combat.rules.engine.fields import Id, Input, read
from combat.rules.engine.scene import Point
from combat.rules.refusal import Forbidden, Malformed, Refusal
from combat.rules.scenes.looking import is_place_in_sight
from combat.rules.scenes.mat import laid_mat, on_mat
from combat.table.limits import Limit
from combat.table.seats import tokens

# From one seat. A page sends a ruler that is being dragged about seven times a second.
_LIMITS = {"ping": Limit("pings", 60), "ruler": Limit("changes of a ruler", 600)}
_POINTS = {"ping": (1,), "ruler": (0, 2)}  # a ruler with none is put away


class Signal(Input):
    signal: Literal["ping", "ruler"]
    scene: Id
    points: Annotated[tuple[Point, ...], Field(max_length=2)]


class Message(TypedDict):
    type: str
    sender: str  # the channel of the page that has drawn it already
    frame: str
    players_frame: str


def admit(campaign: str, token: str, data: dict[str, Any], sender: str) -> Message:
    """The message for the table's sockets, or a Refusal."""
    signal = read(Signal, data)
    if len(signal.points) not in _POINTS[signal.signal]:
        raise Malformed("A ping has one point, and a ruler has two or none.", "points")
    _LIMITS[signal.signal].spend(token.rpartition("-")[0])
    table, seat = tokens.sit(token, campaign)
    if seat.role == "spectator":
        raise Forbidden("Spectators can only watch.")
    floor = laid_mat(table.state)
    if signal.scene != floor.id:
        raise Refusal("That scene is not the one that is shown.", "scene")
    points = [on_mat(floor, point, "points") for point in signal.points]
    frame = {"signal": signal.signal, "scene": floor.id, "points": points}
    frame |= {"seat": seat.seat, "name": seat.name}
    # What a GM measures in the fog would show that something is there.
    is_private = seat.is_gm and signal.signal == "ruler"
    is_private = is_private and not all(is_place_in_sight(table.state, at) for at in points)
    return {
        "type": "table.signal",
        "sender": sender,
        "frame": json.dumps(frame),
        "players_frame": json.dumps(frame | {"points": []} if is_private else frame),
    }
