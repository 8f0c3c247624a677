"""An in-memory table that reads chat as a saved one does."""

from combat.rules.commands.chat import Say
from combat.rules.commands.slash_commands.reading import meaning
from combat.rules.engine.viewer import Viewer
from tests.support.rehearsal import Table

HOST = Viewer("gm", "host", "Host")
ANN_LEE = Viewer("player", "ann", "Ann Lee")


class ChatTable(Table):
    def __init__(self, *cast, rules, **options):
        super().__init__(*cast, rules=rules, **options)
        self.seats |= {"host": HOST, "ann": ANN_LEE}

    def seat(self, slug, name):
        self.seats[slug] = Viewer("player", slug, name)

    def read(self, text, by=ANN_LEE):
        """The command that a line stands for."""
        said = Say(text=text)
        return meaning(self.game, self.state, by, self.seats, said) or {"do": "say", "text": text}

    def type(self, text, by=ANN_LEE, **chance):
        command = self.read(text, by)
        return self.do(command.pop("do"), by=by, **chance, **command)
