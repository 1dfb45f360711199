"""Answers `/solitaire-admin setup` and `daily`, and makes the offer that leads to them."""

import asyncio
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.contests.daily.rota import DailySetup
from bot.contests.daily.setup import Edit
from bot.errors import Refusal, StorageUnavailable
from bot.model.clock import WEEK_DAYS, monday_of, time_of
from bot.model.server import Server
from bot.text.language import languages
from cogs.common.admin import log_action, managed_server
from cogs.common.controls import Action
from cogs.common.feature import Feature, Pick, command, handles
from cogs.common.markup import bold, bullets, escaped, lines, moment
from cogs.common.options import VARIANT_OPTIONS
from cogs.common.parts import MAX_OPTIONS
from cogs.common.press import Press
from cogs.common.reply import Interaction, Reply, Undelivered
from cogs.common.screen import Screen
from cogs.daily.announcements import Announcements
from cogs.daily.screens import WEEKDAYS
from cogs.server_setup.obstacles import TO_POST, beyond_the_admin, obstacles_to, why_not_in
from cogs.server_setup.screens import (
    FIELD_NAMES,
    MAX_PUBLIC_CHANNELS,
    Field,
    offer_screen,
    setup_screen,
)
from cogs.server_setup.zones import find_zone, zones_like
from engine.games import GAME_NAMES, find_rules
from engine.message import _, joined

_ROTA = "rota"
_DAILY_GAMES = {**GAME_NAMES, _ROTA: _("The weekly rota")}


class ServerSetupCog(Feature):
    for_admins = True

    @command(_("Choose channels, threads, language, league role and log"))
    async def setup(self, reply: Reply) -> None:
        await reply.services.servers.claim_offer(managed_server(reply))  # They have found it.
        setup = await _setup_of(reply)
        await reply.send(setup_screen(*setup, obstacles_to(reply, *setup)), private=True)

    @handles(Action.SETUP)
    async def change(self, press: Press) -> None:
        guild_id, field = managed_server(press), press.read(Field)
        changes, edit = _edits_of(field, press)
        server, daily = await _setup_of(press)
        before, role_id = obstacles_to(press, server, daily), edit(daily).league_role_id
        after = obstacles_to(press, server._replace(**changes), edit(daily))
        refusals = [obstacle for obstacle in after if obstacle not in before]
        if role_id and role_id != daily.league_role_id:
            refusals += beyond_the_admin(press, role_id)
        if refusals:
            await press.update(setup_screen(server, daily, before, refusals))
            return
        await press.services.daily_setup.change(guild_id, edit, **changes)
        await log_action(press, _("Changed in the setup: {setting}.", setting=FIELD_NAMES[field]))
        await press.update(setup_screen(*await _setup_of(press), after))

    @command(
        _("Set the daily's game, its time zone, and where it is posted"),
        channel=_("Where to post the daily as each day begins"),
        post=_("False stops the day's post and the league's crowning"),
        timezone=_("Where the server's days begin and end, such as Europe/Paris (default: UTC)"),
        weekday=Pick(
            _("Set the game for this day only. With no game, it goes back to the usual one"),
            dict(enumerate(WEEKDAYS)),
        ),
        **VARIANT_OPTIONS | {"game": Pick(_("Which solitaire"), _DAILY_GAMES)},
    )
    async def daily(
        self,
        reply: Reply,
        game: str | None = None,
        draw: int | None = None,
        suits: int | None = None,
        channel: discord.TextChannel | None = None,
        post: bool | None = None,
        weekday: int | None = None,
        timezone: str | None = None,
    ) -> None:
        guild_id, setups, at = managed_server(reply), reply.services.daily_setup, reply.request.at
        if game == _ROTA and (draw or suits):
            raise Refusal(_("The rota picks its own games. Leave out `draw` and `suits`."))
        names_game = game != _ROTA and (game or draw or suits)
        chosen = find_rules(game, draw=draw, suits=suits) if names_game else None
        zone = timezone and find_zone(timezone, at)
        if channel and (obstacle := why_not_in(reply, channel.id, *TO_POST)):
            raise Refusal(obstacle)

        def edit(setup: DailySetup) -> DailySetup:
            if weekday is not None:
                setup = setup.rotated(weekday, chosen)
            elif game == _ROTA:
                setup = setup.on_the_rota()
            elif chosen:
                setup = setup._replace(rules=chosen)
            if channel or post is False:
                setup = setup.posting_in(channel.id if channel and post is not False else None)
            return setup if post is None else setup._replace(posts=post)

        before = await _describe(reply)
        if zone:
            await setups.set_zone(guild_id, zone, at)
        await setups.change(guild_id, edit)
        after = await _describe(reply)
        if after != before:
            await log_action(reply, after)
        await reply.tell(after)

    @daily.autocomplete("timezone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        zones = await asyncio.to_thread(zones_like, typed, time_of(interaction.id))
        return [Choice(name=zone, value=zone) for zone in zones[:MAX_OPTIONS]]

    @commands.Cog.listener()
    async def on_answered(self, reply: Reply) -> None:
        """Offer the day's post, once, to the first admin who uses the bot where it could go."""
        guild_id, channel = reply.request.guild_id, reply.interaction.channel
        is_admin = reply.interaction.permissions.manage_guild
        if not (guild_id and is_admin and isinstance(channel, discord.TextChannel)):
            return
        servers = reply.services.servers
        with suppress(StorageUnavailable):
            if why_not_in(reply, channel.id, *TO_POST) or not await servers.claim_offer(guild_id):
                return
            try:
                await reply.send(offer_screen(channel.id), private=True)
            except Undelivered:
                await servers.set_up(guild_id, offered=False)

    @handles(Action.POST_HERE)
    async def post_here(self, press: Press) -> None:
        guild_id, channel_id = managed_server(press), press.subject
        if obstacle := why_not_in(press, channel_id, *TO_POST):
            raise Refusal(obstacle)
        await press.services.daily_setup.change(guild_id, lambda now: now.posting_in(channel_id))
        described = await _describe(press)
        await log_action(press, described)
        await press.update(Screen(described))
        await Announcements.of(self.bot).open_day(press.request)


async def _setup_of(reply: Reply) -> tuple[Server, DailySetup]:
    return await reply.server(), await reply.services.daily_setup.of(managed_server(reply))


def _edits_of(field: Field, press: Press) -> tuple[dict[str, Any], Edit]:
    """Return what a pick changes in the server's own settings, and what it does to the daily's."""
    ids = () if field is Field.LANGUAGE else tuple(press.ids[:MAX_PUBLIC_CHANNELS])
    one = next(iter(ids), None)
    code = next((each.code for each in languages() if each.code in press.values), None)
    changes: dict[Field, dict[str, Any]] = {
        Field.THREADS: {"threads": bool(press.control.revision)},
        Field.LANGUAGE: {"language": code},
        Field.PUBLIC: {"public_channels": ids},
        Field.LOG: {"log_channel_id": one},
    }

    def edit(daily: DailySetup) -> DailySetup:
        if field is Field.ROLE:
            return daily._replace(league_role_id=one)
        return daily.posting_in(one) if field is Field.DAILY else daily

    return changes.get(field, {}), edit


async def _describe(reply: Reply) -> str:
    server, daily = await _setup_of(reply)
    posting = _("Nothing is posted.")
    if daily.channel_id:
        posting = _("It is posted every day in {channel}.", channel=f"<#{daily.channel_id}>")
    elif daily.posts:
        posting = _("It is posted where the day's first member opens it.")
    timetable = server.timetable
    today = timetable.day_at(reply.request.at)
    timing = _(
        "Days go by {zone}, which `/solitaire-admin daily timezone:` changes. Today ends {when}.",
        zone=bold(escaped(timetable.zone)),
        when=moment(timetable.end_of(today)),
    )
    if rules := daily.rules:
        usual = _("The daily is **{game}**, from the next one dealt.", game=rules.title)
        week = daily.rotation
    else:
        usual = _("The daily follows the weekly rota, from the next one dealt.")
        week = tuple(daily.order_for(monday_of(today) + n).rules for n in range(WEEK_DAYS))
    days = zip(WEEKDAYS, week, strict=True)
    games = bullets(joined(": ", (day, bold(rules.title))) for day, rules in days if rules)
    return lines(usual + " " + posting, timing, games)
