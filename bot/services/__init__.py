"""These services give every game what it needs, and check who may do what."""
