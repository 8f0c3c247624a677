"""Talk at the table. It is in the log, but undo passes over it."""

from combat.rules.core.command import Command
from combat.rules.core.events import Event
from combat.rules.core.fields import Message
from combat.rules.core.play import AnyPlay


class Said(Event, kind="said"):
    says = "{text}"
    tone = "chat"
    text: str


class Say(Command):
    do = "say"
    gm_only = False
    undoable = False
    text: Message

    def run(self, play: AnyPlay) -> None:
        play.tell(Said(who=play.sender.name, text=self.text))
