"""At the channel's table, the vote plays the move."""
