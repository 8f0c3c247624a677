"""For a game whose fighters take turns down an order that is made afresh each round."""
