"""Code that released migrations run. Like them, it is never edited or moved."""
