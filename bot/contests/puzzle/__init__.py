"""A puzzle is a short way to a win, in which the solver judges each move."""
