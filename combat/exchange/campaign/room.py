"""How large a campaign file may be, worked out from what the table lets a GM build."""

import math

from combat.exchange.text import MB
from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.scenes.mat import MOST_SCENES
from combat.table.library.limits import MOST_BEASTS
from combat.table.library.pictures import MOST_STORED_BYTES
from combat.table.library.portraits import LARGEST_PORTRAIT, MOST_PORTRAITS

MOST_SHEETS = (1 + MOST_SCENES) * MOST_COMBATANTS + MOST_BEASTS
A_SHEET = 6000  # bytes on average, with its notes and powers
A_SCENE = 20_000  # likewise, with its obstacles and labels

FOR_PICTURES = math.ceil(MOST_STORED_BYTES * 4 / 3)  # in Base64
FOR_PORTRAITS = math.ceil(MOST_PORTRAITS * LARGEST_PORTRAIT * 4 / 3)
FOR_SHEETS = MOST_SHEETS * A_SHEET
FOR_SCENES = MOST_SCENES * A_SCENE
FOR_THE_LOG = 100 * MB  # at the least: it also has whatever the rest leave
_FOR_ALL = FOR_PICTURES + FOR_PORTRAITS + FOR_SHEETS + FOR_SCENES + FOR_THE_LOG
LARGEST_FILE = math.ceil(_FOR_ALL / (10 * MB)) * 10 * MB
