"""Clearing games, such as TriPeaks, are won by clearing a spread of cards."""
