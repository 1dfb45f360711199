"""A game is played from its buttons."""
