"""The usual conditions, in the traits and words of one campaign."""

from combat.rules.engine.usual_conditions import AFRAID, HELD, UsualConditions
from combat.rules.plain_fudge.settings.model import Settings


def conditions_under(settings: Settings) -> UsualConditions:
    """With no attribute to shake it off, a condition lasts for a time."""
    good = settings.ladder[1 - settings.lowest]
    strength = settings.strength or settings.attributes[0]

    def way_out(trait: str) -> dict[str, object]:
        return {"shake_off": {"trait": trait, "difficulty": good}} if trait else {}

    return UsualConditions(
        {
            "Prone": {"modifier": -1, "move": 0.5},
            "Stunned": {"stunned": True, **(way_out(settings.toughness) or {"rounds": 2})},
            AFRAID: {"modifier": -1, "seconds": 600, **way_out(settings.courage)},
            "Burning": {
                "each_turn": [{"damage": "2"}],
                "rounds": 3,
                **way_out(settings.initiative),
            },
            HELD: {"modifier": -1, "move": 0, **way_out(strength)},
            "Blinded": {"modifier": -3},
        },
        courage=settings.courage,
        strength=strength,
    )
