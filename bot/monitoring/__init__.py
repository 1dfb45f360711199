"""Logs, metrics and a health check show a host how the bot is doing."""
