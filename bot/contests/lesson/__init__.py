"""A lesson is a short private game in which the coach also says why."""
