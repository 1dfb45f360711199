"""A message before it is sent: a heading, perhaps a picture, and what goes beneath."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from discord import ComponentType

from bot.wire import COMPONENTS_V2, Draft, Json, Upload
from bot.workers.renderer import Renderer
from cogs.kit.parts import Part, Text
from engine.message import Say
from render.table import Frame
from render.text import ALT_TEXT_LIMIT


class Picture(NamedTuple):
    draw: Frame | Callable[[Say], bytes] | None
    """It is drawn once the language is known. None in text mode."""
    filename: str
    alt: str
    in_words: Callable[[], str] = str
    """Shown in its place when it cannot be."""


class Screen(NamedTuple):
    heading: str
    picture: Picture | None = None
    body: Sequence[Part] = ()

    async def draft(self, say: Say, renderer: Renderer | None) -> Draft:
        """With no renderer, the picture is put in words."""
        picture, upload = self.picture, None
        parts: list[Json] = [Text(self.heading).json(say)]
        if picture and picture.draw and renderer:
            alt = say(picture.alt)[:ALT_TEXT_LIMIT]
            data = await _drawn(picture.draw, say, renderer)
            upload = Upload(data, picture.filename, alt)
            item = {"media": {"url": f"attachment://{picture.filename}"}, "description": alt}
            parts.append({"type": ComponentType.media_gallery.value, "items": [item]})
        elif picture and (words := picture.in_words()):
            parts.append(Text(words).json(say))
        parts += [part.json(say) for part in self.body]
        return Draft({"flags": COMPONENTS_V2, "components": parts}, upload)


async def _drawn(draw: Frame | Callable[[Say], bytes], say: Say, renderer: Renderer) -> bytes:
    if not isinstance(draw, Frame):
        return await renderer.picture(partial(draw, say))
    banner = draw.banner and (say(draw.banner[0]), say(draw.banner[1]))
    return await renderer.png(draw._replace(banner=banner))
