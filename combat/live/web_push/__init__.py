"""Web Push: calling a seat back to the table when its page is closed."""
