"""Searches that see hidden cards: verdicts, winnable deals and reviews."""
