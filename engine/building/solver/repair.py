"""A known winning line is adapted to a position that has sent cards home early."""

from collections import Counter

from engine.building.play import wanted_home
from engine.building.rules import BuildingRules
from engine.cards import Card, Cards
from engine.moves import DRAW, FOUNDATIONS, WASTE, Area, Line, Move
from engine.piles import cards_in
from engine.position import Position
from engine.search.lines import KnownLine
from engine.stock import stock_stops

REPAIRS_TRIED = 3


class RepairableLine(KnownLine):
    """This winning line also serves positions that have sent some of its cards home early."""

    _rules: BuildingRules

    def _adapted_to(self, position: Position) -> Line | None:
        places = [n for n, old in enumerate(self._positions) if self._is_ahead(position, old)]
        repairs = (self._repair(position, done) for done in places[::-1][:REPAIRS_TRIED])
        return next((line for line in repairs if line is not None), None)

    def _is_ahead(self, position: Position, old: Position) -> bool:
        """Tell whether a position could be an old one, less some cards that have gone home."""
        return (
            all(map(bytes.startswith, old.columns + old.cells, position.columns + position.cells))
            and position.cards_home >= old.cards_home
            and (self._rules.redeals or position.stock == old.stock)
            and Counter(position.waste + position.stock) <= Counter(old.waste + old.stock)
        )

    def _repair(self, position: Position, done: int) -> Line | None:
        """Play the line on, leaving out the moves of cards that are home already."""
        rules = self._rules
        line: Line = ()
        for old, move in zip(self._positions[done:], self._line[done:], strict=False):
            if move == DRAW:
                # Where the stock goes round, a play from the waste brings its own draws.
                moves: Line = () if rules.redeals else (DRAW,)
            else:
                cards = cards_in(rules, old, move.source)[-move.size :]
                moves = _same_play(rules, position, move, cards)
            for step in moves:
                if rules.why_illegal(position, step):
                    return None
                position = rules.advance(position, step)
            line += moves
        return line if position.won else None


def _same_play(rules: BuildingRules, position: Position, move: Move, cards: Cards) -> Line:
    """Adapt the line's move to a position where some of the cards are already home."""
    draws: Line = ()
    if move.source == WASTE and rules.redeals:
        draws = _draws_to(rules, position, cards[0])
        for draw in draws:
            position = rules.advance(position, draw)
    if move.source.area is Area.FOUNDATION:
        homes = FOUNDATIONS[: len(position.foundations)]
        backs = (Move(f, move.target) for f in homes if cards_in(rules, position, f)[-1:] == cards)
        return tuple(back for back in backs if not rules.why_illegal(position, back))[:1]
    pile = cards_in(rules, position, move.source)
    while not pile.endswith(cards):
        cards = cards[:-1]
    if not cards:
        return ()
    move = move._replace(size=len(cards))
    if rules.why_illegal(position, move):
        wanting = (home for home, card in wanted_home(rules, position) if card == cards[-1])
        move = Move(move.source, next(wanting, move.target))
    return (*draws, move)


def _draws_to(rules: BuildingRules, position: Position, card: Card) -> Line:
    cards = position.waste + position.stock
    stops = stock_stops(rules, position)
    return (DRAW,) * next((draws for turned, draws in stops if cards[turned - 1] == card), 0)
