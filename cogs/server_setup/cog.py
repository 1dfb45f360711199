"""`/solitaire-admin setup` and `daily`. Both check the bot's permissions as they go."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.server import Server
from bot.text.language import languages
from cogs.common.admin import TO_POST, log_action, managed_server, why_not_in
from cogs.common.controls import Action, Control, parse_id
from cogs.common.dispatch import answers, parsed
from cogs.common.feature import Feature, handles
from cogs.common.markup import bold, bullets, lines
from cogs.common.options import variant_options
from cogs.common.reply import Reply
from cogs.server_setup.obstacles import beyond_the_admin, obstacles_to
from cogs.server_setup.screens import FIELD_NAMES, MAX_PUBLIC_CHANNELS, Field, setup_screen
from engine.games import find_rules
from engine.message import _, joined

WEEKDAYS = (
    *(_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday")),
    *(_("Friday"), _("Saturday"), _("Sunday")),
)


class ServerSetupCog(Feature):
    for_admins = True

    @app_commands.command(
        name="setup", description=_("Choose channels, threads, language, league role and log")
    )
    @answers
    async def show(self, reply: Reply) -> None:
        server = await reply.services.servers.settings(managed_server(reply))
        await reply.send(setup_screen(server, list(obstacles_to(reply, server))), private=True)

    @handles(Action.SETUP)
    async def change(self, reply: Reply, control: Control) -> None:
        guild_id, field = managed_server(reply), parsed(Field, control.argument)
        edit = _edit_of(field, control, reply.values)
        server = await reply.services.servers.settings(guild_id)
        wished = edit(server)
        before = set(obstacles_to(reply, server))
        refusals = [obstacle for obstacle in obstacles_to(reply, wished) if obstacle not in before]
        if wished.league_role_id and wished.league_role_id != server.league_role_id:
            refusals += beyond_the_admin(reply, wished.league_role_id)
        if not refusals:
            server = await reply.services.servers.set_up(guild_id, edit)
            await log_action(
                reply, _("Changed in the setup: {setting}.", setting=FIELD_NAMES[field])
            )
        await reply.update(setup_screen(server, list(obstacles_to(reply, server)), refusals))

    @app_commands.command(description=_("Set the daily's game, and where its podium is posted"))
    @variant_options
    @app_commands.choices(
        weekday=[Choice(name=name, value=day) for day, name in enumerate(WEEKDAYS)]
    )
    @app_commands.describe(
        channel=_("Where to post each day's podium"),
        post=_("False stops the podium posts"),
        weekday=_("Set the game for this day only. With no game, it goes back to the usual one"),
    )
    @answers
    async def daily(
        self,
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


def _edit_of(field: Field, control: Control, values: list[str]) -> Callable[[Server], Server]:
    if field is Field.THREADS:
        return partial(Server._replace, threads=bool(control.revision))
    if field is Field.LANGUAGE:
        known = (each.code for each in languages() if each.code in values)
        return partial(Server._replace, language=next(known, None))
    ids = tuple(parsed(parse_id, value) for value in values[:MAX_PUBLIC_CHANNELS])
    one = ids[0] if ids else None
    return {
        Field.PUBLIC: partial(Server._replace, public_channels=ids),
        Field.DAILY: partial(Server._replace, daily_channel_id=one),
        Field.ROLE: partial(Server._replace, league_role_id=one),
        Field.LOG: partial(Server._replace, log_channel_id=one),
    }[field]


def _describe(server: Server) -> str:
    podium = _("Its podium is not posted.")
    if server.daily_channel_id:
        podium = _("Its podium is posted in {channel}.", channel=f"<#{server.daily_channel_id}>")
    usual = _("The daily is **{game}**, from the next one dealt.", game=server.daily_rules.title)
    days = zip(WEEKDAYS, server.rotation, strict=True)
    others = bullets(joined(": ", (day, bold(rules.title))) for day, rules in days if rules)
    return lines(usual + " " + podium, others)
