"""What every Fudge game shares: the ladder, the dice, exact odds and the wound track."""
