"""This package finds puzzles, and judges a player's moves in them."""
