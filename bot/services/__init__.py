"""What every game needs, with every check on who may do it. Contests build on this."""
