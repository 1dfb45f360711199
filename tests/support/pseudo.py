"""In this made-up language, any English that has bypassed the catalogues stands out."""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from unittest.mock import patch

from bot.text import language as languages
from engine.games import GAME_NAMES
from render import sketch
from render.felt import small_banner


class Pseudo(NullTranslations):
    """Every letter of a template becomes ø, so that any other letter has bypassed it."""

    def gettext(self, message):
        return re.sub(r"({\w+})|[A-Za-z]", lambda found: found[1] or "ø", message)

    def ngettext(self, one, several, n):
        return self.gettext(several)


_NOT_WORDS = re.compile(
    "|".join(
        [
            r"`[^`]*`|<[^>]*>|https?://\S+",
            r"\b[AJQKBCDO]\b|\\?@\W?everyone|\b(ann|bob|admin)\b",
            r"\d+ (de )?\w+\.? (de )?\d{4}|Italiano|UTC|\b[2-9TJQKA][SHDC]\b",
            *GAME_NAMES.values(),
            *(each.name for each in languages.languages()),
        ]
    )
)


@contextmanager
def everyone_speaks_it():
    """Give a set that collects the words in every picture."""
    lettered, draw_text = set(), sketch.Sketch.text

    def pseudo(code):
        return languages.Language("it" if code == languages.ENGLISH else code, Pseudo())

    def noting_text(self, at, text, *args, **options):
        lettered.add(text)
        return draw_text(self, at, text, *args, **options)

    for cached in (small_banner, sketch.tag, sketch.lettering):
        cached.cache_clear()
    with patch.object(languages, "_load", pseudo), patch.object(sketch.Sketch, "text", noting_text):
        yield lettered


def has_english(text):
    return bool(re.search("[A-Za-z]", _NOT_WORDS.sub("", text)))
