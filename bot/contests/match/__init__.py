"""A race and a duel are matches: a few members on one sealed deal, with one post and one film."""
