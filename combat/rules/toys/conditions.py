"""The usual conditions of a toy. Dexterity is in every attack, and Mobility in every defence."""

from combat.rules.engine.usual_conditions import AFRAID, HELD, UsualConditions

CONDITIONS = UsualConditions(
    {
        "Prone": {"modifier": -1, "on": ["Dexterity", "Mobility"], "move": 0.5},
        "Stunned": {"stunned": True, "shake_off": {"trait": "Durability", "difficulty": "Good"}},
        AFRAID: {
            "modifier": -1,
            "seconds": 600,
            "shake_off": {"trait": "Courage", "difficulty": "Good"},
        },
        "Burning": {
            "each_turn": [{"damage": "Mediocre", "type": "Fire"}],
            "rounds": 3,
            "shake_off": {"trait": "Dexterity", "difficulty": "Good"},
        },
        HELD: {
            "modifier": -2,
            "on": ["Mobility"],
            "move": 0,
            "shake_off": {"trait": "Strength", "difficulty": "Good"},
        },
        "Blinded": {"modifier": -2, "on": ["Dexterity", "Mobility", "Notice", "Search"]},
    },
    courage="Courage",
)
