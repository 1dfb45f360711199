"""Duels: the same deal, in your own time."""
