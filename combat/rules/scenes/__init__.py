"""The floor that tokens stand on."""
