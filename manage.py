#!/usr/bin/env python3
"""The `phudge-table` command, run from a checkout."""

import sys

# Checked here, before any import that an older Python could not parse.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Phudge Table needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

if __name__ == "__main__":
    from phudge_site.cli import main

    main()
