"""The frame that a game plugs into, and the commands that every game has."""
