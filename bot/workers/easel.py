"""The painter's own process. It imports little, since asyncio and the metrics would take 10 MB."""

import pickle
import socket
from contextlib import suppress
from typing import Any

from engine.games import VARIANTS
from engine.moves import Area, Pile
from engine.position import Position, Seen
from render.marks import Mark, MarkKind
from render.table import Frame, table_png

LENGTH_BYTES = 4
"""Before each picture."""


def paint(line: socket.socket) -> None:
    with suppress(EOFError, ConnectionError), line.makefile("rb") as frames:
        while True:
            png = table_png(_unpacked(*pickle.load(frames)))
            line.sendall(len(png).to_bytes(LENGTH_BYTES) + png)


def packed(frame: Frame) -> bytes:
    """As plain values, since pickle looks up each class by an import, every time."""
    rules, seen, marks, banner, four_colour = frame
    plain_marks = [(str(kind), str(pile.area), pile.slot, size) for kind, pile, size in marks]
    return pickle.dumps((rules.key, tuple(seen), plain_marks, banner, four_colour))


def _unpacked(key: str, seen: Any, marks: Any, banner: Any, four_colour: bool) -> Frame:
    made = (Mark(MarkKind(kind), Pile(Area(area), slot), size) for kind, area, slot, size in marks)
    return Frame(VARIANTS[key], Seen(Position(*seen)), tuple(made), banner, four_colour)
