"""The stored forms of positions, scenes and deals. Old rows must always stay readable."""

import json

from bot.game import Panel, Scene
from bot.storage.database import Row, Value
from engine.cards import Cards, format_cards, parse_cards
from engine.deals import Deal
from engine.moves import Area, Pile, format_line, parse_line
from engine.position import Position, has_pile
from engine.rules import Rules
from render.marks import Mark, MarkKind

DAMAGE = (ValueError, TypeError, LookupError, AttributeError)
"""What decoding a damaged row can raise."""


def encode_position(position: Position) -> str:
    columns, face_down, foundations, cells, stock, waste, stock_seen, borrowed = position
    piles = (*columns, *cells, stock, waste, borrowed)
    counts = bytes((*face_down, *foundations, stock_seen))
    return " ".join(pile.hex() for pile in (counts, *piles))


def decode_position(rules: Rules, text: str) -> Position:
    counts, *piles, stock, waste, borrowed = map(bytes.fromhex, text.split(" "))
    width = len(rules.tableau.deal)
    columns, cells = tuple(piles[:width]), tuple(piles[width:])
    face_down, foundations = tuple(counts[:width]), tuple(counts[width:-1])
    home = (run[:height] for run, height in zip(rules.foundation_runs, foundations, strict=True))
    _require_pack(rules, b"".join((*piles, stock, waste, *home)))
    return Position(
        columns, face_down, foundations, cells, stock, waste, bool(counts[-1]), borrowed
    )


def encode_scene(scene: Scene) -> str:
    return json.dumps(scene, ensure_ascii=False, separators=(",", ":"))


def decode_scene(rules: Rules, text: str) -> Scene:
    """A scene is only decoration, so a damaged one is dropped and the game goes on."""
    try:
        note, stored_marks, panel, menu_page, rewind_to = json.loads(text)
        marks = (
            Mark(MarkKind(k), Pile(Area(area), slot), n) for k, (area, slot), n in stored_marks
        )
        shown = tuple(mark for mark in marks if has_pile(rules, mark.pile))
        return Scene(note, shown, Panel(panel), menu_page, rewind_to)
    except DAMAGE:
        return Scene()


def encode_deal(deal: Deal) -> tuple[Value, ...]:
    """For the columns `deck, code, solution`."""
    return format_cards(deal.deck), deal.code, format_line(deal.solution)


def decode_deal(rules: Rules, row: Row) -> Deal:
    deck, code, solution = row
    _require_pack(rules, cards := parse_cards(deck))
    return Deal(cards, code, parse_line(solution))


def _require_pack(rules: Rules, cards: Cards) -> None:
    if sorted(cards) != sorted(rules.pack):
        raise ValueError("These are not the game's cards.")
