"""What the bot keeps and shows, as plain values. Nothing here does any I/O."""
