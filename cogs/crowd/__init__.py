"""At the channel's own table, the vote plays the move."""
