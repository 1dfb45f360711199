"""`/solitaire-admin daily`."""

import discord
from discord import app_commands

from bot.errors import Refusal
from cogs.kit.admin import TO_POST, managed_server, why_not_in
from cogs.kit.dispatch import Commands, Controls, answers
from cogs.kit.options import variant_options
from cogs.kit.reply import Reply
from engine.games import find_rules
from engine.message import _


@app_commands.command(description=_("Set the daily's game, and where its podium is posted"))
@variant_options
@app_commands.describe(
    channel=_("Where to post each day's podium"), post=_("False stops the podium posts")
)
@answers
async def daily(
    reply: Reply,
    game: str | None = None,
    draw: int | None = None,
    suits: int | None = None,
    channel: discord.TextChannel | None = None,
    post: bool = True,
) -> None:
    guild_id = managed_server(reply)
    server = await reply.services.servers.settings(guild_id)
    rules = (
        find_rules(game, draw=draw, suits=suits) if game or draw or suits else server.daily_rules
    )
    if channel and (obstacle := why_not_in(reply, channel.id, *TO_POST)):
        raise Refusal(obstacle)
    channel_id = (channel.id if channel else server.daily_channel_id) if post else None
    await reply.services.dailies.configure(guild_id, rules, channel_id)
    podium = _("Its podium is not posted.")
    if channel_id:
        podium = _("Its podium is posted in {channel}.", channel=f"<#{channel_id}>")
    await reply.tell(
        _("The daily is **{game}**, from the next one dealt.", game=rules.title) + " " + podium
    )


COMMANDS: Commands = [daily]
CONTROLS: Controls = {}
