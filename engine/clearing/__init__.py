"""The family of games that are won by clearing a spread of cards, such as TriPeaks."""
