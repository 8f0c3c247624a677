"""When a holder wants to be asked about interrupting."""

from typing import Literal

AskMe = Literal["always", "about", "targeted", "not_this_round"]
