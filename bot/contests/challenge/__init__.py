"""A won public game is a challenge: anyone may press Beat, and take on its deal."""
