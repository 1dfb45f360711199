"""Hint's plans for Klondike aim to turn face-down cards over."""
