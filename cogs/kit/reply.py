"""Answering one interaction, in time and whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

import aiohttp
import discord

from bot.client import SolitaireBot
from bot.game import Request
from bot.metrics import ERRORS
from cogs.kit.screen import Screen

log = logging.getLogger(__name__)
T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[SolitaireBot]

SEND_SECONDS = 6
"""discord.py would retry for 25 s and wait for 5 minutes, with a table's next click in line."""
DISCORD_EPOCH = 1420070400000
UNKNOWN_MESSAGE, ALREADY_ANSWERED = 10008, 40060
_DEAD_TOKEN = (10062, 10015, 50027)
NETWORK_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""TimeoutError is an OSError."""


class Undelivered(Exception):
    """Discord would not take an answer. The game is saved, and the next click redraws it."""


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.services = self.bot.services
        self.request = Request(
            id=interaction.id,
            user_id=interaction.user.id,
            guild_id=interaction.guild_id,
            channel_id=interaction.channel_id or 0,
            at=(interaction.id >> 22) + DISCORD_EPOCH,
        )
        # `response.is_done()` stays false until a request returns, so it cannot prevent a second.
        self._speaking = asyncio.Lock()
        self._acknowledged = False
        self._thinking = False

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        data: Any = self.interaction.data
        return [str(value) for value in data.get("values", ())]

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return self.request.guild_id is None or bool(message and message.flags.ephemeral)

    @property
    def bot_is_member(self) -> bool:
        """False where the app is only installed to a user, and so cannot reach the channel."""
        guild = self.bot.get_guild(self.request.guild_id or 0)
        return guild is not None or self.interaction.is_guild_integration()

    async def defer(self, *, thinking: bool = False) -> None:
        """Buy time. A placeholder is always private, since it cannot be made so afterwards."""
        thinking |= self.interaction.message is None

        async def acknowledge() -> None:
            if not self._acknowledged:
                await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._thinking = thinking

        await self._speak(acknowledge)

    async def tell(self, words: str) -> None:
        """A line of text that only the asker sees."""
        await self._speak(lambda: self._post(private=True, content=words))

    async def send_file(self, words: str, file: Callable[[], discord.File]) -> None:
        await self._speak(lambda: self._post(private=True, content=words, files=[file()]))

    async def send(self, screen: Screen, *, private: bool) -> int | None:
        """A new message. Returns its id."""

        async def post(attach: bool) -> int | None:
            view, files = screen.build(attach=attach)
            return await self._post(private=private, view=view, files=files)

        return await self._show(screen, post)

    async def update(self, screen: Screen) -> int | None:
        """Replace the clicked message. If it has been deleted, posts anew and returns that id."""

        async def edit(attach: bool) -> None:
            view, files = screen.build(attach=attach)
            if self._acknowledged:
                await self.interaction.edit_original_response(view=view, attachments=files)
            else:
                await self.interaction.response.edit_message(view=view, attachments=files)

        try:
            await self._show(screen, edit)
        except Undelivered as failure:
            if _code(failure.__cause__) != UNKNOWN_MESSAGE:
                raise
            return await self.send(screen, private=self.on_private_message)
        return None

    async def _post(self, *, private: bool, **message: Any) -> int | None:
        interaction = self.interaction
        if not self._acknowledged:
            return (
                await interaction.response.send_message(ephemeral=private, **message)
            ).message_id
        if self._thinking and private:
            attachments = message.pop("files", [])
            sent = await interaction.edit_original_response(attachments=attachments, **message)
            self._thinking = False
            return sent.id
        if self._thinking:
            await interaction.edit_original_response(content="Here it is.")
            self._thinking = False
        posted: discord.WebhookMessage = await interaction.followup.send(
            ephemeral=private, wait=True, **message
        )
        return posted.id

    async def _show(self, screen: Screen, deliver: Callable[[bool], Awaitable[T]]) -> T:
        """With the picture if possible, and in words if not."""
        permissions = self.interaction.app_permissions
        may_attach = permissions.attach_files or not permissions.value  # No value: not told.
        if may_attach and screen.picture and screen.picture.data:
            try:
                return await self._speak(lambda: deliver(True))
            except Undelivered as failure:
                cause = failure.__cause__
                hopeless = _code(cause) in (*_DEAD_TOKEN, UNKNOWN_MESSAGE)
                if hopeless or not isinstance(cause, discord.HTTPException):
                    raise
        return await self._speak(lambda: deliver(False))

    async def _speak(self, request: Callable[[], Awaitable[T]]) -> T:
        self.bot.traffic.stand_aside(self)
        try:
            async with self._speaking, asyncio.timeout(SEND_SECONDS):
                try:
                    result = await request()
                except discord.HTTPException as error:
                    if error.code != ALREADY_ANSWERED or self._acknowledged:
                        raise
                    self._acknowledged = True  # A retry's first try got through after all.
                    result = await request()
                self._acknowledged = True
                return result
        except NETWORK_FAILURES as error:
            note_failure(error)
            raise Undelivered from error


def note_failure(error: BaseException) -> None:
    ERRORS.labels("discord").inc()
    log.warning("Discord did not take a request: %s", str(error) or type(error).__name__)


def _code(error: BaseException | None) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0
