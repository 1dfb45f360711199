"""These searches see hidden cards, to give verdicts, winnable deals and reviews in any game."""
