"""Reading and writing a campaign and its log."""
