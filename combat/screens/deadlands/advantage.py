"""The field that puts Advantages or Disadvantages on a roll."""

from combat.rules.words import counted
from combat.screens.fragment import Partial

_MOST_OFFERED = 3


class AdvantageField(Partial):
    template = "deadlands/advantage_field.html"
    options = (
        *((count, counted(count, "Advantage")) for count in range(_MOST_OFFERED, 0, -1)),
        ("", "None"),
        *((-count, counted(count, "Disadvantage")) for count in range(1, _MOST_OFFERED + 1)),
    )
