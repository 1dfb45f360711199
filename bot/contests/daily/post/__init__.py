"""A server has one post a day."""
