"""Playing a whole group's turn in one step: the proposal, each member's steps, the summary."""
