"""A message before it is sent: a heading, perhaps a picture, and what goes beneath."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

import discord
from discord import ui

from bot.game import SECOND
from cogs.kit.controls import Item, text


class Picture(NamedTuple):
    data: bytes | None
    """None in text mode."""
    filename: str
    alt: str
    in_words: str = ""
    """Shown in its place when it cannot be."""


@dataclass(frozen=True)
class Screen:
    heading: str
    picture: Picture | None = None
    body: Sequence[Item] = ()

    def build(self, *, attach: bool) -> tuple[ui.LayoutView, list[discord.File]]:
        """A view and a file can each be sent only once, so every attempt needs its own."""
        items, files = [text(self.heading)], []
        picture = self.picture
        if picture and picture.data and attach:
            files.append(
                discord.File(BytesIO(picture.data), picture.filename, description=picture.alt)
            )
            media = discord.MediaGalleryItem(
                f"attachment://{picture.filename}", description=picture.alt
            )
            items.append(ui.MediaGallery(media))
        elif picture and picture.in_words:
            items.append(text(picture.in_words))
        view = ui.LayoutView(timeout=None)
        for item in (*items, *self.body):
            view.add_item(item)
        view.stop()  # discord.py would otherwise keep every view for good.
        return view, files


def mention(user_id: int) -> str:
    """Discord shows the member's name, in any script. The client never lets a mention ping."""
    return f"<@{user_id}>"


def moment(at: int, style: str = "R") -> str:
    """A time that each reader's Discord keeps up to date."""
    return f"<t:{at // SECOND}:{style}>"


def place_sign(place: int) -> str:
    return "🥇🥈🥉"[place - 1] if place <= 3 else f"**{place}.**"
