"""A game's message: its picture and controls, and keeping it up to date."""
