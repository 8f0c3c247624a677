"""The colours of Fate chip."""

from typing import Literal

Chip = Literal["white", "red", "blue", "legend"]
