"""The parts of the screen that every game has."""
