"""The searches for clearing games see hidden cards."""
