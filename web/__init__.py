"""The live table: a page where cards are dragged, and others watch them move."""
