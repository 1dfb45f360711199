"""Lets an admin correct the boards."""
