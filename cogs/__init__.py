"""The chat front end: a package and a Cog for each feature, listed in `features.py`."""
