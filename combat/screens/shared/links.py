"""A link to share, as `components/links.html` shows it."""

import segno

from combat.rules.value import Value


class Link(Value):
    url: str
    is_local: bool  # it works on this computer alone
    is_from_container: bool  # so the server cannot know this computer's address on the network

    @property
    def qr(self) -> str:
        return str(segno.make(self.url, micro=False).svg_data_uri(scale=4, light="#fff", border=3))
