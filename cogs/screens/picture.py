"""A position as a message's picture, with its alt text and its text-mode twin."""

from bot.game import Setting
from cogs.kit.screen import Picture
from engine.position import Seen
from engine.rules import Rules
from render.table import Frame, table_png
from render.text import alt_text, table_text


def table_picture(rules: Rules, seen: Seen, png: bytes | None) -> Picture:
    return Picture(png, "table.png", alt_text(rules, seen), table_text(rules, seen))


def frame_picture(frame: Frame, settings: Setting) -> Picture:
    """Draws the frame, so call it off the event loop."""
    png = None if Setting.TEXT_MODE in settings else table_png(frame)
    return table_picture(frame.rules, frame.seen, png)
