"""Universal VTT files, made to order."""

import base64
import json
from io import BytesIO

from PIL import Image


def png(size=(40, 30), colour="tan"):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(start, end, closed=True):
    return {"position": {"x": 0, "y": 0}, "bounds": line(start, end), "closed": closed}


def map_file(size=(8, 6), origin=(0, 0), **fields):
    """A room with a door in its east wall."""
    map_origin, map_size = line(origin, size)
    return {
        "format": 0.3,
        "resolution": {"map_origin": map_origin, "map_size": map_size, "pixels_per_grid": 5},
        "line_of_sight": [line((5, 2), (5, 1), (1, 1), (1, 5), (5, 5), (5, 3))],
        "portals": [portal((5, 2), (5, 3))],
        "image": base64.b64encode(png()).decode(),
    } | fields


def as_bytes(file):
    return file if isinstance(file, bytes) else json.dumps(file).encode()
