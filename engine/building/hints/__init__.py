"""Hint advises from only the cards that the player has seen."""
