"""Plain Fudge's part of the screen."""
