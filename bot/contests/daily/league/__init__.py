"""The league adds up a week's dailies."""
