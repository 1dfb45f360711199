"""One-minute puzzles."""
