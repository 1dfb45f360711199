"""Messages as pure functions of what they show."""
