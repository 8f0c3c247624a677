"""The one kind of failure that the command line reports without a traceback."""


class SetupError(Exception):
    """Something that the person running the server can mend. The message is one line."""
