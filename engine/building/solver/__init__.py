"""The searches for building games. They see hidden cards."""
