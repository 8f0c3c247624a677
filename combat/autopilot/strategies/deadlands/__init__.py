"""Deadlands combatants who play themselves."""
