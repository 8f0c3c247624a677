"""`manage.py`, sending pushes to the host in MOCK_PUSH_HOST and to no other.

They wait until the file MOCK_PUSH_GATE exists, and not for a time, so no test races a clock.
"""

import os
import re
import sys
import time
from pathlib import Path

import django

_setup = django.setup


def setup_and_redirect(*arguments, **options):
    _setup(*arguments, **options)

    from combat.live.web_push import calling  # it needs the apps
    from combat.table import push_address

    run = calling._run

    def run_at_the_gate(job):
        while not Path(os.environ["MOCK_PUSH_GATE"]).exists():
            time.sleep(0.03)
        run(job)

    push_address.HOSTS = re.compile(re.escape(os.environ["MOCK_PUSH_HOST"]))
    calling._run, calling.GRACE = run_at_the_gate, 0
    django.setup = _setup


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    from phudge_site.cli import main

    django.setup = setup_and_redirect
    main()
