"""What the GM sets, and changing it."""
