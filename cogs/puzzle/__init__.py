"""Shows one-minute puzzles."""
