"""Spectators: votes, cheers, the list of live games, and challenges."""
