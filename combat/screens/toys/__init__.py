"""The Accursed Toys parts of the screen."""
