"""This is the connection to Discord: the client, its commands, and the pace of its requests."""
