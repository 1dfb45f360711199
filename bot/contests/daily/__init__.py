"""Each server has one deal a day, and each member has one attempt at it."""
