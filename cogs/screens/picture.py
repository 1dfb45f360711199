"""A position as a message's picture, with its alt text and its text-mode twin."""

from functools import partial

from bot.model.preferences import Preference
from cogs.kit.screen import Picture
from engine.message import Say
from render.table import Frame, table_png
from render.text import alt_text, table_text


def frame_picture(frame: Frame, preferences: Preference) -> Picture:
    def draw(say: Say) -> bytes:
        banner = frame.banner and (say(frame.banner[0]), say(frame.banner[1]))
        four_colour = Preference.FOUR_COLOUR in preferences
        return table_png(frame._replace(banner=banner, four_colour=four_colour))

    return Picture(
        None if Preference.TEXT_MODE in preferences else draw,
        "table.png",
        alt_text(frame.rules, frame.seen),
        partial(table_text, frame.rules, frame.seen),
    )
