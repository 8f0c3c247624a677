"""The mat."""

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment


def shared_fragments(seen: AnyPerception) -> tuple[Fragment, ...]:
    return ()


def own_fragments(seen: AnyPerception) -> tuple[Fragment, ...]:
    return ()
