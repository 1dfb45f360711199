"""A game's message has a picture and controls, and is kept up to date."""
