"""The daily deal and its weekly league."""
