"""What the bot does, in terms of games and players. Nothing here knows of Discord."""
