"""The admin commands, by the name that they are sent under."""

from combat.table.commands.add_seat import AddSeat
from combat.table.commands.admin_command import AdminCommand
from combat.table.commands.set_webhook import SetWebhook
from combat.table.library.bestiary import ForgetBeast, SaveBeast
from combat.table.library.new_beast import NewBeast
from combat.table.library.pinned_note import Pin
from combat.table.library.powers import ForgetPower, SavePower
from combat.table.library.recap_words import WriteRecap

_ALL = (
    *(NewBeast, SaveBeast, ForgetBeast, SavePower, ForgetPower),
    *(Pin, WriteRecap, SetWebhook, AddSeat),
)
ADMIN_COMMANDS: dict[str, type[AdminCommand]] = {kind.do: kind for kind in _ALL}
