"""The chat front end has a package and a Cog for each feature, listed in `features.py`."""
