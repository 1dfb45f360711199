"""What every feature is built from."""
