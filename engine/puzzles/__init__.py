"""Finding puzzles, and judging a player's moves in them."""
