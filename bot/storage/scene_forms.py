"""Turns a scene's fields, and a note's, into JSON. A stored name or form must never change."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from bot.model.choice import parse_choice
from bot.model.scene import Event, Note, Panel, Scene
from engine.advice import Why
from engine.cards import format_cards, parse_cards
from engine.moves import Area, Pile, parse_move
from engine.puzzles.judge import Trap
from engine.words import MoveFacts
from render.marks import Mark, MarkKind


class _Form(NamedTuple):
    """It says how a field becomes JSON, and comes back."""

    store: Callable[[Any], object]
    read: Callable[[Any], Any]


_Forms: TypeAlias = Mapping[str, _Form]


def by_name(record: Scene | Note, forms: _Forms) -> dict[str, object]:
    """Fields go by name, and defaults are left out, so that a field can be added."""
    defaults = record._field_defaults
    return {
        name: forms[name].store(value)
        for name, value in zip(record._fields, record, strict=True)
        if name not in defaults or value != defaults[name]
    }


def from_names(stored: Mapping[str, Any], forms: _Forms) -> dict[str, Any]:
    return {
        name: forms[name].read(value)
        for name, value in stored.items()
        if name in forms and value is not None
    }


def _pile(stored: Any) -> Pile:
    area, slot = stored
    return Pile(Area(area), slot)


_NUMBER, _TRUTH, _CARDS = _Form(int, int), _Form(bool, bool), _Form(format_cards, parse_cards)
NOTE: _Forms = {
    "event": _Form(str, Event),
    "moved": _Form(  # Only a pair's has a fourth item, its partner.
        lambda facts: (str(facts.move), *facts[1 : 3 if facts.partner is None else 4]),
        lambda stored: MoveFacts(parse_move(stored[0]), *stored[1:]),
    ),
    "cards": _CARDS,
    "sent_home": _CARDS,
    "turned_up": _CARDS,
    "shifted": _CARDS,
    "number": _NUMBER,
    "pile": _Form(tuple, _pile),
    "tried": _Form(str, parse_move),
    "why": _Form(str, Why),
    "variant": _Form(str, str),
    "undone": _TRUTH,
    "redone": _TRUTH,
}
SCENE: _Forms = {
    "note": _Form(
        lambda note: str(note) if isinstance(note, str) else by_name(note, NOTE),
        lambda stored: stored if isinstance(stored, str) else Note(**from_names(stored, NOTE)),
    ),
    "marks": _Form(
        lambda marks: [(kind, tuple(pile), size) for kind, pile, size in marks],
        lambda stored: tuple(Mark(MarkKind(kind), _pile(at), size) for kind, at, size in stored),
    ),
    "panel": _Form(str, Panel),
    "menu_page": _NUMBER,
    "rewind_to": _NUMBER,
    "advice": _Form(str, parse_choice),
    "rewind_size": _NUMBER,
    "trap": _Form(
        lambda trap: (trap.card, tuple(trap.pile), trap.size),
        lambda stored: Trap(stored[0], _pile(stored[1]), stored[2]),
    ),
}
FORMAT_2_SCENE = ("note", "marks", "panel", "menu_page", "rewind_to")
"""Database format 2 stored a scene as a list."""
