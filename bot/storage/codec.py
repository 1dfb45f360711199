"""Positions and deals are stored in these forms. Old rows must always stay readable."""

from hashlib import sha256

from bot.storage.database import Value
from engine.cards import Cards, format_cards, parse_cards
from engine.deals import Deal
from engine.moves import Area, format_line, parse_line
from engine.position import Position, Streak
from engine.variant import Variant

DAMAGE = (ValueError, TypeError, LookupError, AttributeError)
"""Decoding a damaged row can raise any of these."""


def encode_position(position: Position) -> str:
    """After a slash comes what a position with foundations never has."""
    columns, face_down, foundations, cells, stock, waste, stock_seen, borrowed = position[:8]
    counts = bytes((*face_down, *foundations, stock_seen))
    text = _hex(counts, *columns, *cells, stock, waste, borrowed)
    if foundations:
        return text
    tallies = bytes((position.passes_done, *position.streak))
    return f"{text}/{_hex(tallies, position.upcard, position.discards)}"


def decode_position(rules: Variant, text: str) -> Position:
    text, _, rest = text.partition("/")
    counts, *piles, stock, waste, borrowed = map(bytes.fromhex, text.split(" "))
    width = len(rules.piles_in(Area.COLUMN))
    columns, cells = tuple(piles[:width]), tuple(piles[width:])
    face_down, foundations = tuple(counts[:width]), tuple(counts[width:-1])
    position = Position(
        columns, face_down, foundations, cells, stock, waste, bool(counts[-1]), borrowed
    )
    if rest:
        (passes, *streak), upcard, discards = map(bytes.fromhex, rest.split(" "))
        position = position._replace(
            upcard=upcard, discards=discards, passes_done=passes, streak=Streak(*streak)
        )
    home = (run[:height] for run, height in zip(rules.foundation_runs, foundations, strict=True))
    _require_pack(
        rules, b"".join((*piles, stock, waste, position.upcard, position.discards, *home))
    )
    return position


def _hex(*piles: bytes) -> str:
    return " ".join(map(bytes.hex, piles))


def encode_deal(deal: Deal) -> tuple[Value, ...]:
    """Return the values of the columns `deck, code, solution`."""
    return format_cards(deal.deck), deal.code, format_line(deal.solution)


def decode_deal(rules: Variant, deck: str, code: str | None, solution: str) -> Deal:
    _require_pack(rules, cards := parse_cards(deck))
    return Deal(cards, code, parse_line(solution))


def deck_id(deck: str) -> int:
    return int.from_bytes(sha256(deck.encode()).digest()[:8]) >> 1


def _require_pack(rules: Variant, cards: Cards) -> None:
    if sorted(cards) != sorted(rules.pack):
        raise ValueError("These are not the game's cards.")
