"""What a player may see, in; image bytes, out."""
