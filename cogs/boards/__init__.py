"""Shows leaderboards and stats."""
