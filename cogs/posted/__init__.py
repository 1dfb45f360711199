"""The one keeper of posted messages. A feature only says what its message should show."""
