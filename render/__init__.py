"""This package turns what a player may see into the bytes of a picture."""
