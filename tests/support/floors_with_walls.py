"""Small floors for the geometry's tests, drawn by hand or by Hypothesis."""

from hypothesis import settings
from hypothesis import strategies as st

from combat.rules.engine.scene import Door, Obstacle, Scene, Wall
from combat.rules.scenes.geometry.known_floor import with_known
from combat.rules.scenes.geometry.visibility import visible_from

CLOSE = 2
SIDE = 24  # four patches
fewer_examples = settings(max_examples=settings().max_examples // 2)  # each is costly


def floor_of(*walls, size=(SIDE, SIDE), **fields):
    """Each wall is its two ends, and perhaps its kind. Its id is "w" and its place in the list."""
    made = tuple(
        Wall(id=f"w{number}", start=start, end=end, kind=kind[0] if kind else "wall")
        for number, (start, end, *kind) in enumerate(walls)
    )
    return Scene(width=size[0], height=size[1], walls=made, **{"fog": "sight"} | fields)


def room(left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def obstacle(x, y, width, height, kind="tall", shape="box", label="wagon", id=1):  # noqa: A002
    return Obstacle(
        id=id, label=label, shape=shape, x=x, y=y, width=width, height=height, kind=kind
    )


def explored(floor, *eyes):
    for eye in eyes:
        floor = with_known(floor, visible_from(floor, eye), CLOSE)
    return floor


# So coarse a lattice makes shared corners, overlaps and tokens on walls the rule.
lattice = st.tuples(*[st.integers(0, SIDE // 4).map(lambda step: step * 4.0)] * 2)
anywhere = st.tuples(*[st.integers(0, SIDE * 1000).map(lambda step: step / 1000)] * 2)
spots = lattice | anywhere
kinds = st.sampled_from(["wall"] * 4 + ["door", "secret", "window", "low"])


@st.composite
def floors(draw, most=12):
    walls = draw(st.lists(st.tuples(lattice, lattice, kinds), min_size=2, max_size=most))
    corner, side = st.integers(-2, SIDE - 1), st.integers(1, 7)
    shapes = st.builds(
        obstacle, corner, corner, side, side, shape=st.sampled_from(["box", "round"])
    )
    doors = [f"w{at}" for at, wall in enumerate(walls) if wall[2] in {"door", "secret"}]
    states = {door: draw(st.sampled_from(["open", "closed", "locked"])) for door in doors}
    return floor_of(
        *walls,
        obstacles=tuple(draw(st.lists(shapes, max_size=1))),
        doors=tuple(Door(id=id_, state=now, is_found=now == "open") for id_, now in states.items()),
        sight=draw(st.sampled_from([None, None, 9])),
    )
