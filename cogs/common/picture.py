"""Makes a position into a message's picture, with its alt text and its text-mode twin."""

from bot.model.terms import Preference
from cogs.common.screen import Picture
from engine.message import Say
from render.table import Frame
from render.text import alt_text, steady_text, table_text


def frame_picture(frame: Frame, preferences: Preference, *, in_play: bool = False) -> Picture:
    def in_words(say: Say) -> str:
        rules, seen = frame.rules, frame.seen
        return steady_text(rules, seen, say) if in_play else say(table_text(rules, seen))

    frame = frame._replace(four_colour=Preference.FOUR_COLOUR in preferences)
    drawn = None if Preference.TEXT_MODE in preferences else frame
    return Picture(drawn, "table.png", alt_text(frame.rules, frame.seen), in_words)
