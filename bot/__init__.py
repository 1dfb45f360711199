"""Settings, command line, client, storage, and the services that run games."""
