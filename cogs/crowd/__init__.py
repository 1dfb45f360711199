"""The channel's own table, where the vote plays the move."""
