"""The searches for clearing games. They see hidden cards."""
