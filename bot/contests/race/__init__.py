"""In a race, everyone plays one deal from one starting time."""
