"""Gives each public game a thread, in servers that ask for that."""

import discord

from bot.gateway.failures import NETWORK_FAILURES, note_failure
from bot.gateway.resending import PATIENCE_SECONDS, promptly
from bot.model.game import Game
from cogs.common.markup import dotted
from cogs.common.reply import Reply
from cogs.posted.keeper import Keeper
from cogs.table.answers import post_table
from engine.message import _

_NAME_LIMIT = 100


async def post_new_table(reply: Reply, game: Game) -> None:
    """Post it in a thread of its own if one is wanted and can be made at once, or else here."""
    reply.has_saved = True
    if not game.private and (place := await _place_for_thread(reply)):
        try:
            thread_id = await _post_in_thread(reply, place, game)
        except NETWORK_FAILURES as error:
            note_failure(error)
        else:
            await reply.tell(_("Your table is in {channel}.", channel=f"<#{thread_id}>"))
            return
    await post_table(reply, game)


async def _place_for_thread(reply: Reply) -> discord.TextChannel | None:
    if not (await reply.server()).threads:
        return None
    place = reply.bot.get_channel(reply.request.channel_id)
    if not isinstance(place, discord.TextChannel):
        return None
    allowed = place.permissions_for(place.guild.me)
    return place if allowed.create_public_threads and allowed.send_messages_in_threads else None


async def _post_in_thread(reply: Reply, place: discord.TextChannel, game: Game) -> int:
    say = await reply.language(private=False)
    name = say(dotted(game.rules.title, reply.request.name))[:_NAME_LIMIT]
    kind = discord.ChannelType.news_thread if place.is_news() else discord.ChannelType.public_thread
    thread = await promptly(place.create_thread(name=name, type=kind))
    post = game.post._replace(guild_id=place.guild.id, channel_id=thread.id)
    await reply.services.table_posts.ask_for_message(post)
    await Keeper.of(reply.bot).hurry(post, PATIENCE_SECONDS)
    return thread.id
