"""This feature looks back at a finished game."""
