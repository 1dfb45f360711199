"""In a duel, two members play one sealed deal, each in their own time."""
