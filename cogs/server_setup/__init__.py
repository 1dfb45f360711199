"""Lets an admin change a server's settings."""
