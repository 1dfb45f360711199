"""Slash commands and components: parse, call a service, reply."""
