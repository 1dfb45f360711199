"""One package for each contest, with its values, its service and its SQL."""
