"""`Clearing(...)` declares a clearing game, and gives the help that its seen cards allow."""

from functools import reduce

from engine.cards import UNSEEN, Card
from engine.clearing import how_to_play, refusals
from engine.clearing.rules import ClearingRules
from engine.moves import DISCARDS, DRAW, Area, Line, Move
from engine.position import Position


class Clearing(ClearingRules):
    why_illegal = refusals.why_illegal
    why_stranded = refusals.why_stranded
    goal_in_words = how_to_play.goal_of
    rule_in_brief = how_to_play.rule_in_brief
    rules_in_words = how_to_play.rules_of
    controls_in_words = how_to_play.controls_of
    aside = how_to_play.aside

    def merit(self, position: Position, move: Move) -> int:
        """A move is useful if it takes a card from the spread."""
        alone = move.target == DISCARDS
        if cleared := sum(pile.area is Area.COLUMN for pile in self.lifts(move)):
            return 20 * alone + 10 * cleared + len(self.uncovered_by(position, move))
        return int(alone)

    def safe_move(self, position: Position) -> Move | None:
        """Find a card of the spread that needs no partner."""
        alone = (move for move in self.card_moves(position) if move.target == DISCARDS)
        return next((move for move in alone if move.source.area is Area.COLUMN), None)

    def skip(self, position: Position) -> Line:
        """Draw once, and again for as long as that is the only legal move."""
        line: Line = ()
        while self.can_draw(position) and not (line and self.card_moves(position)):
            position, line = self.advance(position, DRAW), (*line, DRAW)
        return line

    def is_stuck(self, position: Position) -> bool:
        if position.won or UNSEEN in position.stock or self.card_moves(position):
            return False
        return not self.card_moves(reduce(self.advance, self.skip(position), position))

    def stranded_card(self, position: Position) -> Card | None:
        """Find a card whose partners are all gone, or lie over it or under it."""
        for slot, pile in enumerate(position.columns if self.in_pairs else ()):
            tied = _linked(self.covers, slot) | _linked(self.beneath, slot)
            useless = position.discards + b"".join(position.columns[other] for other in tied)
            if pile and (partners := self.matches[pile[0]]) and set(partners) <= set(useless):
                return pile[0]
        return None


def _linked(links: tuple[tuple[int, ...], ...], slot: int) -> set[int]:
    return set(links[slot]).union(*(_linked(links, other) for other in links[slot]))
