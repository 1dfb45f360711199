"""Shows the daily deal and its weekly league."""
