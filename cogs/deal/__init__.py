"""Gives a member a table: a new game, an open one, or the same deal again."""
