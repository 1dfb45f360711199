"""A finished game's review and replay."""
