"""In a duel, two members play the same deal in their own time."""
