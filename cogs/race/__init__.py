"""Races: the lobby, the scoreboard and the result."""
