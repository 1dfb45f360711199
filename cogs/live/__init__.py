"""Leads from a chat table to the live table."""
