"""The live table is a page where cards are dragged, and others watch them move."""
