"""Who sits at a table, and the links that open their seats."""
