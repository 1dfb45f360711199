"""Lets a member see what is kept of them, download it and erase it."""
