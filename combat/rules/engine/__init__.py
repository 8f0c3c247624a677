"""The frame that a game plugs into: commands, state, events and what each seat perceives."""
