"""Playing a game from its buttons."""
