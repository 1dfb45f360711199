"""Shows a race's lobby, scoreboard and result."""
