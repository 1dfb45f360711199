"""Each contest has one package here, with its values, its service and its SQL."""
