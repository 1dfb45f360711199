"""Gives spectators their votes, cheers, challenges and the list of live games."""
