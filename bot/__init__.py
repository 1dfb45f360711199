"""This package holds the settings, command line, client, storage and services of the bot."""
