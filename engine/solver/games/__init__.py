"""Searches that are specialised to one kind of game."""
