"""The family of games that are won by building cards up on foundations, such as Klondike."""
