"""One press can play a move, or a card that drawing would bring up from the seen stock."""

from itertools import takewhile
from typing import NamedTuple, TypeAlias

from engine.assists import tap
from engine.cards import Card, format_cards, parse_cards
from engine.legal import legal_moves
from engine.moves import DRAW, WASTE, Area, Line, Move, Pile, parse_move, parse_pile
from engine.position import Position, Seen
from engine.stock import drawn_to, knows_stock, stock_stops
from engine.variant import Variant
from engine.words import MoveFacts, describe_move, facts_of, name_move


class FromStock(NamedTuple):
    card: Card
    target: Pile

    def __str__(self) -> str:
        return f"s{format_cards(bytes([self.card]))}>{self.target}"

    @property
    def facts(self) -> MoveFacts:
        return MoveFacts(Move(WASTE, self.target), self.card)


Choice: TypeAlias = Move | FromStock


def parse_choice(token: str) -> Choice:
    if not token.startswith("s"):
        return parse_move(token)
    card, target = token[1:].split(">")
    [only] = parse_cards(card)
    return FromStock(only, parse_pile(target))


def cards_of(choice: Choice) -> Card | tuple[Pile, int]:
    """This is the same for any two choices that move the same cards."""
    return choice.card if isinstance(choice, FromStock) else (choice.source, choice.size)


def place_of(seen: Seen, target: Pile) -> Pile | Area:
    """One cell or empty column is as good as another."""
    is_built_on = target.area is Area.COLUMN and seen.columns[target.slot]
    return target if is_built_on else target.area


def choice_of(rules: Variant, seen: Position, line: Line) -> Choice:
    """The line is a single move, or draws that end in a play from the waste."""
    *draws, move = line
    if not draws:
        return move
    for draw in draws:
        seen = rules.advance(seen, draw)
    return FromStock(seen.waste[-1], move.target)


def first_press(rules: Variant, seen: Seen, line: Line) -> tuple[Choice, Line]:
    """Return as much of a line as one press can play."""
    draws = len(list(takewhile(DRAW.__eq__, line)))
    if 0 < draws < len(line) and line[draws].source == WASTE and knows_stock(seen):
        choice = choice_of(rules, seen, line[: draws + 1])
        if line_of(rules, seen, choice) == line[: draws + 1]:
            return choice, line[: draws + 1]
    return line[0], line[:1]


def tapped_choice(rules: Variant, seen: Seen, pile: Pile, advice: Choice | None) -> Choice:
    """A press on a pile plays the marked move if it is from there, or else the best."""
    is_marked = isinstance(advice, Move) and pile in rules.lifts(advice)
    return advice if advice and is_marked else tap(rules, seen, pile)


def line_of(rules: Variant, seen: Seen, choice: Choice) -> Line | None:
    """Return the moves that play a choice, or None if it cannot be played here."""
    if isinstance(choice, Move):
        return (choice,) if choice in legal_moves(rules, seen) else None
    if seen.waste[-1:] == bytes([choice.card]):
        return line_of(rules, seen, choice.facts.move)
    row, move = seen.waste + seen.stock, choice.facts.move
    for turned, draws in stock_stops(rules, seen) if knows_stock(seen) else ():
        if row[turned - 1] == choice.card and not rules.why_illegal(drawn_to(seen, turned), move):
            return (*(DRAW,) * draws, move)
    return None


def facts_of_choice(rules: Variant, seen: Seen, choice: Choice) -> MoveFacts | None:
    """A draw has no facts."""
    if isinstance(choice, FromStock):
        return choice.facts
    return None if choice == DRAW else facts_of(rules, seen, choice)


def describe_choice(rules: Variant, seen: Seen, choice: Choice, link: str = "to") -> str:
    if isinstance(choice, FromStock):
        return name_move(choice.facts, link)
    return describe_move(rules, seen, choice, link)
