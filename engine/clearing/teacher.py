"""A clearing game's lesson follows from its declaration."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.cards import ACE, JACK, KING, Cards, label, rank_of
from engine.clearing.rules import ClearingRules, Neighbours
from engine.message import _
from engine.moves import DISCARDS, DRAW, UPCARD, WASTE, Line, Move
from engine.piles import cards_in, moved_card
from engine.play import apply_line
from engine.position import Position
from engine.teacher import Teacher, Topic

_PLACES, _STOCK = 9, 5
"""The table keeps whole rows of the spread, until it has at least so many places."""


@dataclass(frozen=True)
class ClearingTeacher(Teacher):
    rules: ClearingRules

    def syllabus(self) -> dict[Topic, str]:
        rules = self.rules
        syllabus: dict[Topic, str] = {
            Topic.UNCOVER: _("A card is free once none lies on it."),
            Topic.DRAW: _("You get one pass through the stock."),
        }
        if rules.passes > 1:
            syllabus[Topic.DRAW] = _("It draws on until a card can move.")
            passes = _("You get {count} passes through the stock.", count=rules.passes)
            syllabus[Topic.NEXT_PASS] = passes
        if isinstance(rules.removal, Neighbours):
            syllabus[Topic.BUILD] = _("Play one rank up or down.")
            syllabus[Topic.BUILD_UP] = _("Up or down, suits never matter.")
            if rules.removal.wraps:
                syllabus[Topic.WRAP] = _("Kings and Aces meet.")
            return syllabus
        return syllabus | {
            Topic.BUILD: _("Pair cards that add up to 13."),
            Topic.COURT: _("An Ace is 1, a Jack 11 and a Queen 12."),
            Topic.ALONE: _("A King is 13, and needs no partner."),
            Topic.UPCARD: _("The stock's top card is free too."),
            Topic.WASTE: _("The waste's top card is free too."),
        }

    def cards(self) -> Cards:
        return self.rules.pack

    def table(self, cards: Cards) -> Position:
        rules = self.rules
        last_row = rules.spread[:_PLACES][-1].row
        kept = sum(place.row <= last_row for place in rules.spread)
        stock, gone = cards[kept : kept + _STOCK], cards[kept + _STOCK :]
        columns = tuple(cards[:kept][slot : slot + 1] for slot in range(len(rules.spread)))
        face_down = (int(rules.face_down and place.row < last_row) for place in rules.spread)
        position = Position(columns, tuple(face_down))
        if rules.in_pairs:
            return position._replace(upcard=stock[:1], stock=stock[1:], discards=gone)
        return position._replace(stock=stock, waste=gone)

    def remarks(self, position: Position, press: Line) -> Iterator[tuple[Topic, str]]:
        rules, move = self.rules, press[0]
        if move == DRAW:
            yield Topic.DRAW, _("No card can move, so press Draw.")
            if apply_line(rules, position, press).passes_done > position.passes_done:
                yield Topic.NEXT_PASS, _("Draw starts the stock again.")
            return
        card = label(moved_card(rules, position, move))
        if rules.uncovered_by(position, move):
            yield Topic.UNCOVER, _("Play {card} to uncover a card.", card=card)
        if move.target == DISCARDS:
            yield Topic.ALONE, _("{card} goes by itself.", card=card)
        else:
            yield from (self._on_a_pair if rules.in_pairs else self._on_a_run)(position, move)

    def _on_a_run(self, position: Position, move: Move) -> Iterator[tuple[Topic, str]]:
        card, host = moved_card(self.rules, position, move), position.waste[-1]
        words = _("{card} goes on the waste's {host}.", card=label(card), host=label(host))
        if {rank_of(card), rank_of(host)} == {ACE, KING}:
            yield Topic.WRAP, words
        else:
            yield Topic.BUILD_UP if rank_of(card) > rank_of(host) else Topic.BUILD, words

    def _on_a_pair(self, position: Position, move: Move) -> Iterator[tuple[Topic, str]]:
        piles = self.rules.lifts(move)
        one, other = (cards_in(self.rules, position, pile)[-1] for pile in piles)
        words = _("{card} and {partner} make 13.", card=label(one), partner=label(other))
        has_court = max(rank_of(one), rank_of(other)) >= JACK
        yield Topic.COURT if has_court else Topic.BUILD, words
        if WASTE in piles:
            yield Topic.WASTE, words
        if UPCARD in piles:
            yield Topic.UPCARD, words
