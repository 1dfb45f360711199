"""Makes a position into a message's picture, with its alt text and its text-mode twin."""

from functools import partial

from bot.model.preferences import Preference
from cogs.common.screen import Picture
from render.frame import Frame
from render.text import alt_text, table_text


def frame_picture(frame: Frame, preferences: Preference) -> Picture:
    frame = frame._replace(four_colour=Preference.FOUR_COLOUR in preferences)
    return Picture(
        None if Preference.TEXT_MODE in preferences else frame,
        "table.png",
        alt_text(frame.rules, frame.seen),
        partial(table_text, frame.rules, frame.seen),
    )
