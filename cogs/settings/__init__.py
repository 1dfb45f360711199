"""Members change their own settings here."""
