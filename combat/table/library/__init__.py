"""What a campaign keeps beside its game state."""
