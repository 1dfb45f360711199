"""A record is a game as a JSON object, with its variant, its deck and its moves."""

import json
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from engine.board_text import BadLine, looks_like_board
from engine.boards import parse_board
from engine.cards import Cards, format_cards, parse_cards
from engine.deals import MAX_DEAL_NUMBER, Deal, microsoft_deck
from engine.freecell_board import format_board
from engine.games import FREECELL, find_rules, option_values
from engine.moves import Line, format_line, parse_line
from engine.play import IllegalMove, apply
from engine.position import Position
from engine.variant import Variant


@dataclass(frozen=True)
class Replay:
    position: Position
    played: int
    error: str | None = None
    """This says why the next move was illegal, if one was."""


@dataclass(frozen=True)
class Record:
    rules: Variant
    deck: Cards
    moves: Line = ()
    board: Position | None = None
    """Play starts here, if a position was given in place of a deck."""

    @classmethod
    def of(cls, rules: Variant, deal: Deal, played: Line) -> Self:
        """A record begins at the deal, so it includes any moves made before the player sat down."""
        return cls(rules, deal.deck, deal.prelude + played, deal.board)

    @property
    def has_written_start(self) -> bool:
        """Only FreeCell's positions have a text, so a lesson's may have none."""
        return not self.board or self.rules is FREECELL

    def fields(self) -> dict[str, object]:
        option = dict([self.rules.option] if self.rules.option else [])
        start = {"deck": format_cards(self.deck)}
        if self.board:
            start = {"board": format_board(self.board)} if self.has_written_start else {}
        return {"game": self.rules.game, **option, **start, "moves": format_line(self.moves)}

    def replay(self) -> Replay:
        """Play the moves, stopping at an illegal one."""
        position = self.board or self.rules.opening(self.deck)
        for played, move in enumerate(self.moves):
            try:
                position = apply(self.rules, position, move)
            except IllegalMove as reason:
                return Replay(position, played, f"move {played + 1} ({move}): {reason}")
        return Replay(position, len(self.moves))


def parse_record(text: str) -> Record:
    """Read a record or a board, or raise a ValueError that names what is wrong."""
    if looks_like_board(text):
        return _record_of_board(text)
    try:
        data = json.loads(text, parse_int=_integer)
    except json.JSONDecodeError as error:
        line = f" of the record's line {error.lineno}" if error.lineno > 1 else ""
        cause = error.msg.removesuffix(" at")
        raise ValueError(f"not JSON: {cause} at column {error.colno}{line}") from None
    except RecursionError:
        raise ValueError("not a record: it is nested too deeply") from None
    if not isinstance(data, dict):
        raise ValueError('a record is a JSON object, like {"game": "klondike", "deck": "7H …"}')
    given = {key.strip().lower(): value for key, value in data.items()}
    fields = {key: value for key, value in given.items() if value is not None}
    game = "-".join(_text(fields, "game").lower().replace("_", " ").split())
    if not game:
        raise ValueError('"game" is missing')
    rules = find_rules(game, draw=_number(fields, "draw"), suits=_number(fields, "suits"))
    if rules.option and (option := rules.option[0]) in given.keys() - fields.keys():
        raise ValueError(f'"{option}" is null; make it {option_values(game, option)}')
    moves = parse_line(_text(fields, "moves"))
    if "deck" in fields or not (board := _text(fields, "board")):
        return Record(rules, _deck(rules, fields), moves)
    try:
        return _record_of_board(board, game, moves)
    except BadLine as error:
        raise ValueError(f'line {error.line} of "board": {error}') from None


def _record_of_board(text: str, game: str | None = None, moves: Line = ()) -> Record:
    rules, deck, position = parse_board(text, game)
    return Record(rules, deck, moves, position)


def _integer(digits: str) -> int:
    """`int` alone answers thousands of digits with advice that is meant for programmers."""
    return int(Decimal(digits))


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise ValueError(f'"{key}" must be a string')
    return value


def _number(fields: dict[str, Any], key: str) -> int | None:
    value = fields.get(key)
    if value is None or type(value) is int:
        return value
    if isinstance(value, str) and value.strip().isdecimal():
        return _integer(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    raise ValueError(f'"{key}" must be a whole number')


def _deck(rules: Variant, fields: dict[str, Any]) -> Cards:
    deck = parse_cards(_text(fields, "deck"))
    if not deck and rules.numbered_deals and (number := _number(fields, "number")) is not None:
        if not 0 <= number <= MAX_DEAL_NUMBER:
            raise ValueError(f'"number" must be from 0 to {MAX_DEAL_NUMBER}')
        return microsoft_deck(number)
    if not deck:
        raise ValueError('"deck" is missing')
    if len(deck) != rules.size:
        raise ValueError(f"the deck has {len(deck)} cards, but {rules.name} needs {rules.size}")
    have, need = Counter(deck), Counter(rules.pack)
    if have != need:
        extra, missing = (format_cards(bytes(cards)) for cards in (have - need, need - have))
        raise ValueError(f"the deck has too many of {extra} and too few of {missing}")
    return deck
