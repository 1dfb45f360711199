"""Building games, such as Klondike, are won by building cards up on foundations."""
