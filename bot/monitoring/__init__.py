"""Shows a host how the bot is doing, by logs, metrics and a health check."""
