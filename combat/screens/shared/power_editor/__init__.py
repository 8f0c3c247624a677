"""The editor for a power, a hex's effects or a condition, as sentences with blanks."""
