"""Work that no click asks for: it follows the clock, or the feed of changes."""
