"""Writing through the channel. To limit the wait, use `resending.promptly`."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.gateway.client import SolitaireBot
from bot.text.language import Language, language
from cogs.common.draft import Draft
from cogs.common.screen import Screen

T = TypeVar("T")
MISSING_PERMISSIONS = 50013


async def post(
    bot: SolitaireBot, guild_id: int, channel_id: int, screen: Screen, *, nonce: int
) -> int:
    """Discord drops a second post with the same nonce, so a retry cannot double it."""
    place = bot.get_partial_messageable(channel_id)

    async def send(draft: Draft) -> int:
        return (await place.send(**draft.for_sending(), nonce=str(nonce))).id

    return await _deliver(bot, guild_id, channel_id, screen, send)


async def edit(
    bot: SolitaireBot, guild_id: int, channel_id: int, message_id: int, screen: Screen
) -> None:
    message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
    await _deliver(
        bot, guild_id, channel_id, screen, lambda draft: message.edit(**draft.for_editing())
    )


async def delete(bot: SolitaireBot, channel_id: int, message_id: int) -> None:
    await bot.get_partial_messageable(channel_id).get_partial_message(message_id).delete()


def permissions_in(
    bot: SolitaireBot, guild_id: int | None, channel_id: int
) -> discord.Permissions | None:
    """The bot's own. None if it has not been told of the channel, as of a private thread."""
    guild = bot.get_guild(guild_id or 0)
    place = guild and guild.get_channel_or_thread(channel_id)
    if not (guild and place and guild.me):
        return None
    if isinstance(place, discord.Thread) and place.parent is None:
        return None
    return place.permissions_for(guild.me)


async def language_of(bot: SolitaireBot, guild_id: int) -> Language:
    server, guild = await bot.services.servers.settings(guild_id), bot.get_guild(guild_id)
    return language(server.language or (guild.preferred_locale.value if guild else None))


async def _deliver(
    bot: SolitaireBot,
    guild_id: int,
    channel_id: int,
    screen: Screen,
    send: Callable[[Draft], Awaitable[T]],
) -> T:
    """Discord counts refused requests, so a picture is not tried where it is known not to go."""
    say, allowed = await language_of(bot, guild_id), permissions_in(bot, guild_id, channel_id)
    may_attach = allowed is None or allowed.attach_files
    draft = await screen.draft(say, bot.services.renderer if may_attach else None)
    try:
        return await send(draft)
    except discord.Forbidden as error:
        if error.code != MISSING_PERMISSIONS or not draft.upload:
            raise
    return await send(await screen.draft(say, None))
