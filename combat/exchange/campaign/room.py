"""How large a campaign file may be, worked out from what the table lets a GM build."""

import math

from combat.exchange.text import MB
from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.table.library.bestiary import MOST_BEASTS
from combat.table.library.encounters import MOST_ENCOUNTERS
from combat.table.library.pictures import MOST_STORED_BYTES

MOST_SHEETS = (1 + MOST_ENCOUNTERS) * MOST_COMBATANTS + MOST_BEASTS
A_SHEET = 4800  # bytes on average, with its notes

FOR_PICTURES = math.ceil(MOST_STORED_BYTES * 4 / 3)  # in Base64
FOR_SHEETS = MOST_SHEETS * A_SHEET
FOR_THE_LOG = 100 * MB  # at the least: it also has whatever the rest leave
LARGEST_FILE = math.ceil((FOR_PICTURES + FOR_SHEETS + FOR_THE_LOG) / (10 * MB)) * 10 * MB
