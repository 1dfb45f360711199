"""The searches for building games see hidden cards."""
