"""The ways in which a command can be turned down."""


class Refusal(Exception):
    """The rules do not allow this now. The message is a sentence for a player."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field


class Malformed(Refusal):
    """The input makes no sense, whatever the state of the table."""


class Forbidden(Refusal):
    """This seat may not do that."""


def refuse_if(reason: str | None, field: str = "") -> None:
    """Raise what a `why_not_...` function found, so that buttons and commands share one rule."""
    if reason:
        raise Refusal(reason, field)
