"""A newcomer reads a game's rules here, and takes its lesson."""
