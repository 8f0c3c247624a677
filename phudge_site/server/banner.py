"""What the server prints when it is ready."""

import contextlib
import io
import sys
from pathlib import Path

import segno
from django.core.management.color import supports_color

from phudge_site.server.network import Addresses


def banner(where: Addresses, data: Path, *, in_container: bool = False) -> str:
    lines = ["Phudge Table is ready.", "", f"  On this computer:  {where.local}"]
    lines += [f"  On this network:   {url}" for url in where.lan]
    if where.public:
        lines.append(f"  Public address:    {where.public}")
    lines += [f"  Data folder:       {data}", ""]
    if where.lan or where.public:
        lines += _qr_code(where.for_players)
    elif in_container:
        lines += [
            "In a container, invite links use the address in your browser. Open the table at this",
            "computer's network address and the published port, or set PHUDGE_PUBLIC_URL to that.",
        ]
    else:
        lines.append("Only this computer can join. Add --host 0.0.0.0 for phones on your network.")
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _qr_code(url: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    with contextlib.suppress(UnicodeEncodeError):  # an old console has no block characters
        drawing.getvalue().encode(sys.stdout.encoding)
        # The blocks are the light squares, so a light theme would invert the code.
        start, end = ("\x1b[97;40m", "\x1b[0m") if supports_color() else ("", "")
        return [*(f"  {start}{row}{end}" for row in drawing.getvalue().splitlines()), ""]
    return []
