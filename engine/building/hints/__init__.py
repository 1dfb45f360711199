"""Hint: advice from only the cards that the player has seen."""
