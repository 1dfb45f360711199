"""Hint's plans for Klondike, where the aim is to turn face-down cards over."""
