"""A known win serves the positions on it with no search, and those that are ahead of it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce

from engine.cards import Cards
from engine.moves import DRAW, WASTE, Area, Line, Move, takes_back
from engine.piles import cards_in, moved_card
from engine.play import positions_along
from engine.position import Position
from engine.stock import stock_stops
from engine.variant import Variant

REPAIRS_TRIED = 3


class KnownLine:
    def __init__(self, rules: Variant, start: Position, line: Line) -> None:
        self._rules, self._line = rules, line
        self._positions = list(positions_along(rules, start, line))
        self._reached_at = {position.layout: n for n, position in enumerate(self._positions)}

    def rest_from(self, position: Position) -> Line | None:
        """Return a winning line from a position, or None if this line does not lead to one."""
        if (done := self._reached_at.get(position.layout)) is not None:
            return self._line[done:]
        places = [n for n, old in enumerate(self._positions) if self._is_ahead(position, old)]
        repairs = (self._repair(position, done) for done in places[::-1][:REPAIRS_TRIED])
        return next((line for line in repairs if line is not None), None)

    def last_of(self, positions: Sequence[Position]) -> tuple[int, Line]:
        """Return the index of the last position that this line wins, or -1, and its moves."""
        for index in reversed(range(len(positions))):
            if (rest := self.rest_from(positions[index])) is not None:
                return index, rest
        return -1, ()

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
        rules, line = self._rules, []
        for old, move in zip(self._positions[done:], self._line[done:], strict=False):
            cards = cards_in(rules, old, move.source)[-move.size :]
            for step in _same_play(rules, position, move, cards):
                if rules.why_illegal(position, step):
                    return None
                position = rules.advance(position, step)
                line.append(step)
        return tuple(line) if position.won else None


known_line = lru_cache(maxsize=8)(KnownLine)
"""The coach asks about the same line after every move."""


def _same_play(rules: Variant, position: Position, move: Move, cards: Cards) -> Line:
    """Adapt the line's move to a position where some of the cards are already home."""
    if move == DRAW:  # Where the stock goes round, a play from the waste brings its own draws.
        return () if rules.redeals else (DRAW,)
    if takes_back(move):
        backs = (m for m in rules.card_moves(position) if takes_back(m) and m.target == move.target)
        return tuple(back for back in backs if moved_card(rules, position, back) in cards)[:1]
    talon = position.waste + position.stock
    stops = stock_stops(rules, position) if move.source == WASTE else ()
    draws = (DRAW,) * next((count for turned, count in stops if talon[turned - 1] in cards), 0)
    position = reduce(rules.advance, draws, position)
    while not cards_in(rules, position, move.source).endswith(cards):
        cards = cards[:-1]
    if not cards:
        return ()
    homes = (Move(move.source, home) for home in rules.piles_in(Area.FOUNDATION))
    options = (move := move._replace(size=len(cards)), *homes)
    return (*draws, next((each for each in options if not rules.why_illegal(position, each)), move))
