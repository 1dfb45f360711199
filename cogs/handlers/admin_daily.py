"""`/solitaire-admin daily`."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.server import Server
from cogs.kit.admin import TO_POST, log_action, managed_server, why_not_in
from cogs.kit.dispatch import Commands, Controls, answers
from cogs.kit.markup import bold, bullets, lines
from cogs.kit.options import variant_options
from cogs.kit.reply import Reply
from engine.games import find_rules
from engine.message import _, joined

WEEKDAYS = (
    *(_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday")),
    *(_("Friday"), _("Saturday"), _("Sunday")),
)


@app_commands.command(description=_("Set the daily's game, and where its podium is posted"))
@variant_options
@app_commands.choices(weekday=[Choice(name=name, value=day) for day, name in enumerate(WEEKDAYS)])
@app_commands.describe(
    channel=_("Where to post each day's podium"),
    post=_("False stops the podium posts"),
    weekday=_("Set the game for this day only. With no game, it goes back to the usual one"),
)
@answers
async def daily(
    reply: Reply,
    game: str | None = None,
    draw: int | None = None,
    suits: int | None = None,
    channel: discord.TextChannel | None = None,
    post: bool = True,
    weekday: int | None = None,
) -> None:
    guild_id, services = managed_server(reply), reply.services
    server = await services.servers.settings(guild_id)
    chosen = find_rules(game, draw=draw, suits=suits) if game or draw or suits else None
    if channel and (obstacle := why_not_in(reply, channel.id, *TO_POST)):
        raise Refusal(obstacle)
    channel_id = (channel.id if channel else server.daily_channel_id) if post else None
    usual = chosen if chosen and weekday is None else server.daily_rules
    await services.dailies.configure(guild_id, usual, channel_id)
    if weekday is not None:
        await services.servers.set_up(guild_id, lambda now: now.rotated(weekday, chosen))
    changed = await services.servers.settings(guild_id)
    if changed != server:
        await log_action(reply, _describe(changed))
    await reply.tell(_describe(changed))


def _describe(server: Server) -> str:
    podium = _("Its podium is not posted.")
    if server.daily_channel_id:
        podium = _("Its podium is posted in {channel}.", channel=f"<#{server.daily_channel_id}>")
    usual = _("The daily is **{game}**, from the next one dealt.", game=server.daily_rules.title)
    days = zip(WEEKDAYS, server.rotation, strict=True)
    others = bullets(joined(": ", (day, bold(rules.title))) for day, rules in days if rules)
    return lines(usual + " " + podium, others)


COMMANDS: Commands = [daily]
CONTROLS: Controls = {}
