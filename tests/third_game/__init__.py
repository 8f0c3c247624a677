"""Pillow Fight: the game of docs/adding-a-game.md. Only its test puts it on the table."""
