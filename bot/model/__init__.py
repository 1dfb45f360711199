"""These plain values are what the bot keeps and shows. Nothing here does any I/O."""
