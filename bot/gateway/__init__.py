"""The connection to Discord: the client, its commands, and the order of its requests."""
