"""One module a feature: its slash commands and the controls on its messages."""
