"""The usual conditions in Deadlands."""

from combat.rules.engine.usual_conditions import AFRAID, HELD, UsualConditions

CONDITIONS = UsualConditions(
    {
        "Prone": {"modifier": -1, "on": ["Agility", "Fightin'"], "move": 0.5},
        "Stunned": {"stunned": True, "shake_off": {"trait": "Health", "difficulty": "Good"}},
        AFRAID: {
            "modifier": -1,
            "seconds": 600,
            "shake_off": {"trait": "Guts", "difficulty": "Good"},
        },
        "Burning": {
            "each_turn": [{"damage": "Mediocre"}],
            "rounds": 3,
            "shake_off": {"trait": "Agility", "difficulty": "Good"},
        },
        HELD: {
            "modifier": -2,
            "on": ["Agility", "Shootin'", "Quick Draw"],
            "move": 0,
            "shake_off": {"trait": "Strength", "difficulty": "Good"},
        },
        "Blinded": {"modifier": -3, "on": ["Perception", "Shootin'", "Fightin'", "Throwin'"]},
    },
    courage="Guts",
)
