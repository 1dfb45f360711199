"""Scenes and notes are stored as JSON, whose names and forms must never change."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import orjson

from bot.model.choice import parse_choice
from bot.model.scene import Event, Note, Panel, Scene
from bot.storage.codec import DAMAGE
from engine.advice import Why
from engine.cards import format_cards, parse_cards
from engine.moves import Area, Pile, parse_move
from engine.variant import Variant
from engine.words import MoveFacts
from render.marks import Mark, MarkKind


class _Form(NamedTuple):
    store: Callable[[Any], object]
    read: Callable[[Any], Any]


_Forms: TypeAlias = Mapping[str, _Form]


def _by_name(record: Scene | Note, forms: _Forms) -> dict[str, object]:
    """Fields go by name, and defaults are left out, so that a field can be added."""
    defaults = record._field_defaults
    return {
        name: forms[name].store(value)
        for name, value in zip(record._fields, record, strict=True)
        if name in forms and (name not in defaults or value != defaults[name])
    }


def _from_names(stored: Mapping[str, Any], forms: _Forms) -> dict[str, Any]:
    return {
        name: forms[name].read(value)
        for name, value in stored.items()
        if name in forms and value is not None
    }


def _pile(stored: Any) -> Pile:
    area, slot = stored
    return Pile(Area(area), slot)


_NUMBER, _TRUTH, _CARDS = _Form(int, int), _Form(bool, bool), _Form(format_cards, parse_cards)
_NOTE: _Forms = {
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
_SCENE: _Forms = {
    "note": _Form(
        lambda note: str(note) if isinstance(note, str) else _by_name(note, _NOTE),
        lambda stored: stored if isinstance(stored, str) else Note(**_from_names(stored, _NOTE)),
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
}
_FORMAT_2_SCENE = ("note", "marks", "panel", "menu_page", "rewind_to")
"""Database format 2 stored a scene as a list."""


def encode_scene(scene: Scene) -> str:
    return orjson.dumps({**scene.contests_own, **_by_name(scene, _SCENE)}).decode()


def decode_scene(rules: Variant, text: str) -> Scene:
    """A scene is only decoration, so a damaged one is dropped and the game goes on."""
    try:
        stored = orjson.loads(text)
        if isinstance(stored, list):
            stored = dict(zip(_FORMAT_2_SCENE, stored, strict=True))
        others = {name: stored[name] for name in stored.keys() - _SCENE.keys()}
        scene = Scene(**_from_names(stored, _SCENE), contests_own=others)
    except DAMAGE:
        return Scene()
    return scene._replace(marks=tuple(m for m in scene.marks if m.pile in rules.piles))


def encode_note(note: Note) -> str:
    return orjson.dumps(_by_name(note, _NOTE)).decode()


def decode_note(text: str | None) -> Note | None:
    try:
        return Note(**_from_names(orjson.loads(text or ""), _NOTE))
    except DAMAGE:
        return None
