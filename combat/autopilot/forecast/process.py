"""The process that plays a forecast: a job comes in on stdin, and reports go out on stdout.

It never loads Django, so it cannot reach saved data. It ends when nobody reads it any more.
"""

import gc
import json
import os
import signal
import sys
import time

from combat.autopilot.forecast.simulation import forecast
from combat.rules.engine.documents import load_state
from combat.rules.games import game_named

REPORT_EVERY = 0.25
NICENESS = 10  # the tables come first, but a busy machine still leaves it a tenth of a core


def main() -> None:
    # End without a traceback when the server does, whether by Ctrl-C or by closing the pipe.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    job = json.load(sys.stdin.buffer)
    game, due = game_named(job["rules"]), time.monotonic() + REPORT_EVERY
    state = load_state(game, job["setting"], job["combatants"], job["fight"])
    gc.freeze()  # or each full collection would go through every module
    for tally in forecast(game.under(state.setting), state, job["fights"], job["seed"]):
        if tally.fights == job["fights"] or time.monotonic() > due:
            due = time.monotonic() + REPORT_EVERY
            sys.stdout.write(json.dumps(tally.report()) + "\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
