"""These are the tools that the searches of every family share."""
