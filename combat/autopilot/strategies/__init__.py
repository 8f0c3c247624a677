"""How each game's combatants choose their commands. Plain Python, like the rules."""
