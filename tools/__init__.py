"""These are chores for developers. None of them is installed with the bot."""
