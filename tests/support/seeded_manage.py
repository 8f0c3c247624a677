"""`manage.py`, with dice and cards that follow from a table's version alone.

So a test that sends the same commands always sees the same game, whatever else its server does.
"""

import sys
from pathlib import Path

import django

_setup = django.setup


def setup_and_seed(*arguments, **options):
    _setup(*arguments, **options)

    from combat.autopilot.trial import tables  # these need the apps
    from combat.rules.chance import Luck
    from combat.table.commands import submission

    play = submission._play

    def play_seeded(table, *rest):
        submission._LUCK = Luck(table.version)
        return play(table, *rest)

    submission._play, tables.Luck = play_seeded, lambda: Luck(0)
    django.setup = _setup


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    from phudge_site.cli import main

    django.setup = setup_and_seed
    main()
