"""What a seat knows of a plain Fudge table."""
