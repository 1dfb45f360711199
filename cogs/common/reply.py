"""Answers one interaction, in time and whatever Discord does."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import TypeAlias, TypeVar

import aiohttp
import discord

from bot.gateway.client import SolitaireBot
from bot.gateway.failures import NETWORK_FAILURES, note_failure
from bot.gateway.resending import at_most_once, governed_by
from bot.model.clock import time_of
from bot.model.request import Request
from bot.model.server import Server
from bot.text.language import Language, language
from cogs.common.draft import Draft, Upload
from cogs.common.screen import Screen, Send
from engine.message import _

T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[SolitaireBot]
Edit: TypeAlias = Callable[..., Awaitable[object]]

SEND_SECONDS = 6
"""discord.py would retry for 25 s and wait for 5 minutes, with a table's next click in line."""
SLOW_UPLINK = 100_000
"""An upload is given the time that it would take at so many bytes a second."""
UPLOAD_LIMIT = 8 * 2**20
"""This is below the least that Discord allows."""
UNKNOWN_MESSAGE, ALREADY_ANSWERED = 10008, 40060
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
_NOT_EDITABLE = (UNKNOWN_MESSAGE, THREAD_ARCHIVED, THREAD_LOCKED)
_DEAD_TOKEN = (10062, 10015, 50027)


class Undelivered(Exception):
    """Discord would not take an answer. The game is saved, and the next click redraws it."""


class _Opening(Enum):
    """A first response leaves this in the channel. The value says whether it is private."""

    NO_MESSAGE = None
    PRIVATE = True
    PUBLIC = False


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.services = self.bot.services
        channel = interaction.channel
        self.request = Request(
            id=interaction.id,
            user_id=interaction.user.id,
            guild_id=interaction.guild_id,
            channel_id=interaction.channel_id or 0,
            at=time_of(interaction.id),
            name=interaction.user.display_name,
            parent_channel_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        )
        self.say = language(interaction.locale.value)
        self.edit_later: Edit = interaction.edit_original_response
        """This edits the last message that was sent or updated, while the token lasts."""
        self.has_saved = False
        """The asker's change is committed, so no later failure leaves it undone."""
        self._speaking = asyncio.Lock()
        self._acknowledged = False
        self._in_doubt: _Opening | None = None
        """A first response failed in such a way that it may have got through."""
        self._placeholder = _Opening.NO_MESSAGE
        """The first response made a message that is still to be filled."""
        self._follow_up = at_most_once()

    @property
    def message_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return self.request.guild_id is None or bool(message and message.flags.ephemeral)

    @property
    def upload_limit(self) -> int:
        return min(UPLOAD_LIMIT, self.interaction.filesize_limit or UPLOAD_LIMIT)

    @property
    def bot_is_member(self) -> bool:
        return self.bot.is_member_of(self.request.guild_id)

    async def server(self) -> Server:
        return await self.services.servers.settings(self.request.guild_id)

    async def language(self, *, private: bool) -> Language:
        """Return the member's for what only they see, and the server's for the rest."""
        if private or self.request.guild_id is None:
            return self.say
        locale = self.interaction.guild_locale or self.interaction.locale
        return language((await self.server()).language or locale.value)

    async def defer(self, *, thinking: bool = False, private: bool = True) -> None:
        """Buy time. A placeholder is private unless the answer is sure not to be."""
        thinking |= self.interaction.message is None
        opening = _Opening(private if thinking else None)
        defer = partial(self.interaction.response.defer, thinking=thinking, ephemeral=private)

        async def acknowledge() -> None:
            if await self._respond(defer, opening):
                self._placeholder = opening

        await self._speak(acknowledge)

    async def launch_activity(self) -> str | None:
        """Return the instance's id, if Discord gives one. Only a first response can launch."""
        with suppress(Undelivered):
            launch = self.interaction.response.launch_activity
            if launched := await self._speak(lambda: self._respond(launch)):
                return launched.activity_id
        return None

    async def ask(self, form: discord.ui.Modal) -> None:
        """Only a first response can open a form."""
        send = partial(self.interaction.response.send_modal, form)
        await self._speak(lambda: self._respond(send))

    async def tell(self, words: str, upload: Upload | None = None) -> None:
        """Send text that only the asker sees."""
        await self._send(Draft(words, self.say, upload), private=True)

    async def send(self, screen: Screen, *, private: bool) -> int | None:
        """Send a new message, and return its id."""
        return await self._show(screen, private, lambda draft: self._send(draft, private=private))

    async def update(self, screen: Screen) -> int | None:
        """Replace the clicked message. If it cannot be edited, posts anew and returns that id."""
        private = self.on_private_message
        try:
            await self._show(screen, private, lambda draft: self._speak(lambda: self._edit(draft)))
        except Undelivered as failure:
            code = getattr(failure.__cause__, "code", None)
            if code == THREAD_LOCKED:
                await self.tell(_("This thread is locked. `/solitaire resume` works elsewhere."))
            elif code in _NOT_EDITABLE:  # A new message also wakes an archived thread.
                return await self.send(screen, private=private)
            raise
        return None

    async def _show(self, screen: Screen, private: bool, deliver: Send[T]) -> T:
        def words_might_do(failure: Exception) -> bool:
            """It may have been the upload that failed, with time left to send words instead."""
            if not isinstance(failure, Undelivered) or self._follow_up.in_doubt:
                return False
            if isinstance(failure.__cause__, discord.HTTPException):
                return failure.__cause__.code not in (*_DEAD_TOKEN, *_NOT_EDITABLE)
            return self._acknowledged

        say, permissions = await self.language(private=private), self.interaction.app_permissions
        may_attach = permissions.attach_files or not permissions.value  # No value: not told.
        return await screen.deliver(self.bot, say, deliver, may_attach, words_might_do)

    async def _send(self, draft: Draft, *, private: bool) -> int | None:
        self._follow_up = at_most_once()
        upload_seconds = len(draft.upload.data) // SLOW_UPLINK if draft.upload else 0
        if upload_seconds:  # It might miss the three seconds that a first response has.
            await self.defer(thinking=True, private=private)
        return await self._speak(lambda: self._post(draft, private), upload_seconds)

    async def _post(self, draft: Draft, private: bool) -> int | None:
        interaction, opening = self.interaction, _Opening(private)
        send = partial(interaction.response.send_message, ephemeral=private)
        if first := await self._respond(lambda: send(**draft.for_sending()), opening):
            return first.message_id
        if self._placeholder is opening:
            filled = await interaction.edit_original_response(**draft.for_editing())
            self._placeholder = _Opening.NO_MESSAGE
            return filled.id
        if self._placeholder is not _Opening.NO_MESSAGE:
            # A follow-up would take its place, and its privacy with it.
            await interaction.edit_original_response(content=self.say(_("Here it is.")))
            self._placeholder = _Opening.NO_MESSAGE
        with governed_by(self._follow_up):
            follow_up = interaction.followup.send
            sent = await follow_up(**draft.for_sending(), ephemeral=private, wait=True)
        self.edit_later = partial(interaction.followup.edit_message, sent.id)
        return sent.id

    async def _edit(self, draft: Draft) -> None:
        edit = self.interaction.response.edit_message
        if not await self._respond(lambda: edit(**draft.for_editing())):
            await self.interaction.edit_original_response(**draft.for_editing())

    async def _respond(
        self, response: Callable[[], Awaitable[T]], opening: _Opening = _Opening.NO_MESSAGE
    ) -> T | None:
        """Make the first response, or return None if Discord has had one."""
        if self._acknowledged:
            return None
        earlier = self._in_doubt
        self._in_doubt = doubtful = earlier or opening
        result = None
        try:
            result = await response()
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                self._in_doubt = doubtful if error.status >= 500 else earlier
                raise
            self._placeholder = doubtful  # An earlier try got through after all.
        self._acknowledged = True
        return result

    async def _speak(self, request: Callable[[], Awaitable[T]], extra_seconds: float = 0) -> T:
        try:
            async with self._speaking, asyncio.timeout(SEND_SECONDS + extra_seconds):
                try:
                    return await request()
                except (aiohttp.ClientConnectionError, ConnectionError):
                    return await request()
        except NETWORK_FAILURES as error:
            note_failure(error)
            raise Undelivered from error
        except RuntimeError as error:
            if self.bot.is_closed():  # A click can arrive as aiohttp's session closes.
                raise Undelivered from error
            raise
