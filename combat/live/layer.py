"""The in-process channel layer, without its habit of scanning every socket for every message."""

import time

from channels.layers import InMemoryChannelLayer


class QuietInMemoryChannelLayer(InMemoryChannelLayer):
    _swept_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at >= 1:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]  # private, so not in the stubs
