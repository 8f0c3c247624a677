"""Refusals that are about the campaign or the server, and not about the rules."""

from combat.rules.refusal import Forbidden, Refusal


class NoSeat(Forbidden):
    """The same for a wrong token and a missing campaign, so neither can be told from the other."""

    def __init__(self, reason: str = "") -> None:
        super().__init__(
            reason
            or "That link opens no seat here. The GM may have replaced it, or deleted the campaign."
        )


class Outrun(Refusal):
    def __init__(self) -> None:
        super().__init__("The table changed before that arrived, so nothing was done.")


class RulesChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("The rules changed just then. Try again.")


class NotSaved(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The server could not use its database. The disk may be full, or the database away. "
            "Try again in a moment."
        )
