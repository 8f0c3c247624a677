"""The data behind the Deadlands pages. Of others, it repeats only what the view has."""
