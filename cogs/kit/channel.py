"""Posting and editing through the channel, for when no interaction is there to answer."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.client import SolitaireBot
from cogs.kit.screen import Screen

T = TypeVar("T")
MISSING_PERMISSIONS = 50013


async def post(bot: SolitaireBot, channel_id: int, screen: Screen, *, nonce: int) -> int:
    """Discord drops a second post with the same nonce, so a retry cannot double it."""

    async def send(attach: bool) -> int:
        view, files = screen.build(attach=attach)
        channel = bot.get_partial_messageable(channel_id)
        return (await channel.send(view=view, files=files, nonce=nonce)).id

    return await _with_picture_if_allowed(send, seconds=10)


async def edit(
    bot: SolitaireBot, channel_id: int, message_id: int, screen: Screen, *, seconds: float
) -> None:
    async def send(attach: bool) -> None:
        view, files = screen.build(attach=attach)
        message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        await message.edit(view=view, attachments=files)

    await _with_picture_if_allowed(send, seconds)


async def _with_picture_if_allowed(send: Callable[[bool], Awaitable[T]], seconds: float) -> T:
    async with asyncio.timeout(seconds):
        try:
            return await send(True)
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS:
                raise
            return await send(False)
