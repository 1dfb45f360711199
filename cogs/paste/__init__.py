"""Lets a member play a board that they paste."""
