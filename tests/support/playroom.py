"""A saved Toys fight for the autopilot to play, one step at a time."""

from combat.autopilot import sending
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import store

UNHARMED = {"reactions": {"Crushing": "immune"}, "skills": {"Dodge": "Superb"}}


class Playroom:
    """Two foes go first, then Ann's toy. Nobody can hurt anybody."""

    def __init__(self):
        table, gm = seating.open_campaign("Playroom", "toys")
        self.id, self.gm = table.id, tokens.seat_token(table, gm)
        _, ann = seating.add_player(self.id, "Ann")
        self.ann = tokens.seat_token(table, ann)
        for name in ("Moth", "Mite"):
            self.do("add", sheet={"name": name, "side": "foes", **UNHARMED})
        self.do("add", sheet={"name": "Ted", **UNHARMED}, seat=ann.seat)
        self.do("start")

    @property
    def table(self):
        return store.read(self.id)

    def do(self, do, by=None, **arguments):
        return submission.submit(self.id, by or self.gm, Envelope({"do": do, **arguments}))

    def let_it_play(self):
        """Returns whose turn it stopped at."""
        for _ in range(20):
            if not sending.step(self.table):
                return self.table.state.fight.current
        raise AssertionError("it never stops")
