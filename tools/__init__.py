"""Chores for developers. None of this is installed with the bot."""
