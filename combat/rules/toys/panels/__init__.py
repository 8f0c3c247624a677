"""The data behind the Accursed Toys pages. Of others, it repeats only what the view has."""
