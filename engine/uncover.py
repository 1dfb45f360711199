"""For games whose stock goes round: the best way to turn the next face-down card.

A card left in such a stock stays available, while one put on the table takes up a place. So it
pays to play from the stock only as part of a plan that turns a card.
"""

from collections.abc import Iterator

from engine.legal import card_moves
from engine.merit import is_pointless, is_progress, is_tidying, turns_a_card
from engine.moves import DRAW, WASTE, Area, Line
from engine.play import advance
from engine.position import Position
from engine.progress import distinct_moves, stock_plays
from engine.rules import Rules

PLAN_LIMIT = 300


def plan_to_uncover(rules, start):
    return None
