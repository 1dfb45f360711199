"""A screen is a message before it is sent: a heading, perhaps a picture, and what goes beneath."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple, TypeAlias, TypeVar

from discord import HTTPException

from bot.gateway.client import SolitaireBot
from bot.model.terms import Preference
from bot.model.view import TableView
from bot.text.wording import banner_of
from bot.workers.renderer import Renderer
from cogs.common.draft import Draft, Upload
from cogs.common.parts import Part
from engine.message import Say, _
from render.table import Frame, table_png
from render.text import ALT_TEXT_LIMIT, alt_text, steady_text, table_text

T = TypeVar("T")
Send: TypeAlias = Callable[[Draft], Awaitable[T]]
_UPLOAD_REFUSED = (40005, 50013, 50035, 400001)
"""Discord says that it is too large, not allowed, not valid, or not open to this server."""


def _may_be_the_upload(error: Exception) -> bool:
    return isinstance(error, HTTPException) and error.code in _UPLOAD_REFUSED


class Picture(NamedTuple):
    draw: Frame | Callable[[Say], bytes] | None
    """It is drawn once the language is known. Text mode has none."""
    filename: str
    alt: str
    in_words: Callable[[Say], str] | None = None
    """These words are shown when the picture cannot be."""


class Screen(NamedTuple):
    heading: str
    body: Sequence[Part] = ()
    picture: Picture | None = None
    notifies: Sequence[int] = ()
    """Only these members' mentions ping, and only when the message is first sent."""
    alerts: bool = False
    """It is first sent as plain text, since only that reaches a phone's notification."""
    silent: bool = False
    """It sets off no notification, even for members who get one for every message."""

    def digest(self, language: str) -> str:
        """Two screens with one digest look alike, since alt text says all that a picture shows."""
        shown = language, self.heading, self.picture and self.picture.alt, list(self.body)
        return sha256(repr(shown).encode()).hexdigest()[:16]

    async def deliver(
        self,
        bot: SolitaireBot,
        say: Say,
        send: Send[T],
        may_attach: bool = True,
        words_might_do: Callable[[Exception], bool] = _may_be_the_upload,
    ) -> T:
        """Send it with its picture and emojis, or without whichever Discord refuses."""
        draft = await self.draft(say, bot.services.renderer if may_attach else None)
        suits, frame = bot.suit_emojis, self.picture and self.picture.draw
        emojis = suits.of_deck(four_colour=isinstance(frame, Frame) and frame.four_colour)
        try:
            return await send(draft._replace(suits=emojis))
        except Exception as error:
            if not (emojis and any(map(suits.forget_if_refused, (error, error.__cause__)))):
                if not (draft.upload and words_might_do(error)):
                    raise
                may_attach = False
        return await self.deliver(bot, say, send, may_attach, words_might_do)

    async def draft(self, say: Say, renderer: Renderer | None) -> Draft:
        picture, upload = self.picture, None
        shown: Part = None
        if picture and picture.draw and renderer:
            data = await _drawn(picture.draw, say, renderer)
            shown = upload = Upload(data, picture.filename, say(picture.alt)[:ALT_TEXT_LIMIT])
        elif picture and picture.in_words:
            shown = picture.in_words(say)
        parts = [part for part in (self.heading, shown, *self.body) if part]
        return Draft(parts, say, upload, self.notifies, self.alerts, self.silent)


async def _drawn(draw: Frame | Callable[[Say], bytes], say: Say, renderer: Renderer) -> bytes:
    if not isinstance(draw, Frame):
        return await renderer.picture(partial(draw, say))
    banner = draw.banner and (say(draw.banner[0]), say(draw.banner[1]))
    return await renderer.picture(partial(table_png, draw._replace(banner=banner)))


def frame_picture(frame: Frame, preferences: Preference, *, in_play: bool = False) -> Picture:
    def in_words(say: Say) -> str:
        rules, seen = frame.rules, frame.seen
        return steady_text(rules, seen, say) if in_play else say(table_text(rules, seen))

    frame = frame._replace(four_colour=Preference.FOUR_COLOUR in preferences)
    drawn = None if Preference.TEXT_MODE in preferences else frame
    return Picture(drawn, "table.png", alt_text(frame.rules, frame.seen), in_words)


def table_picture(table: TableView, *, steady: bool = True) -> Picture:
    game = table.game
    frame = Frame(game.rules, game.seen, game.scene.marks, banner_of(table))
    return frame_picture(frame, game.preferences, in_play=steady and game.is_open)


def replay_picture(gif: bytes, of: str) -> Picture:
    cannot = _("I need to attach files here to show it.")
    alt = _("A replay: {game}", game=of)
    return Picture(lambda say: gif, "replay.gif", alt, lambda say: say(cannot))
