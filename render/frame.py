"""A frame holds all that the picture of a table depends on."""

from typing import NamedTuple

from engine.position import Seen
from engine.variant import Variant
from render.marks import Mark


class Frame(NamedTuple):
    rules: Variant
    seen: Seen
    marks: tuple[Mark, ...] = ()
    banner: tuple[str, str] | None = None
    four_colour: bool = False
