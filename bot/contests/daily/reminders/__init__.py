"""A member can ask for a DM on each day that they have not played."""
