"""What every game's attack tells."""

from combat.rules.engine.events import Event


class AttackEvent(Event):
    """The ids let the scene draw it between the right tokens, since names can be shared."""

    target: str
    hit: bool
    who_id: str = ""
    target_id: str = ""
