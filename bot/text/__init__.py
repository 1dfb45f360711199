"""This is what the bot says, and the languages that it says it in."""
