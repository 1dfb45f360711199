"""Answers `/solitaire leaderboard` and `/solitaire stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.model.boards import Period
from cogs.boards.leaderboard import LIVE_TIME, PERIOD_NAMES, RANKINGS, Address, leaderboard_screen
from cogs.boards.stats import stats_screen
from cogs.common.controls import Action
from cogs.common.feature import Feature, Pick, command, handles
from cogs.common.markup import escaped
from cogs.common.options import VARIANT_OPTIONS
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from engine.games import VARIANTS, find_rules
from engine.message import _


class BoardsCog(Feature):
    async def cog_load(self) -> None:
        await self.services.leaderboards.recount_old_rows()

    @command(
        _("This server's best players"),
        by=Pick(_("What to rank by (default: time, or cards until somebody wins)"), RANKINGS),
        period=Pick(
            _("By the server's time zone (default: this week, if it has results)"), PERIOD_NAMES
        ),
        season=_("An earlier season's number"),
        unaided=_("Only wins with no hint, taken suggestion or undo that hid a card"),
        **VARIANT_OPTIONS,
    )
    async def leaderboard(
        self,
        reply: Reply,
        game: str | None = None,
        draw: int | None = None,
        suits: int | None = None,
        by: str = "",
        period: str = "",
        season: app_commands.Range[int, 1, 1_000_000] | None = None,
        unaided: bool = False,
    ) -> None:
        variant = find_rules(game, draw=draw, suits=suits).key if game or draw or suits else ""
        address = Address(variant, by, period, "unaided" if unaided else "")
        await reply.send(await _board(reply, address, season), private=False)

    @handles(Action.BOARD)
    async def turn_page(self, press: Press) -> None:
        address = press.picked(partial(Address.parse, press.argument))
        await press.update(await _board(press, address, press.subject, press.control.revision - 1))

    @handles(Action.OPEN_BOARD, once=True)
    async def open_board(self, press: Press) -> None:
        game = await press.watch()
        address = Address(game.rules.key, LIVE_TIME if game.live else "")
        await press.send(await _board(press, address), private=True)

    @command(_("Games played and won, bests and streaks"), player=_("Whose (default: yours)"))
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        await reply.send(await _stats(reply, player or reply.interaction.user), private=False)

    @handles(Action.STATS)
    async def own_stats(self, press: Press) -> None:
        await press.send(await _stats(press, press.interaction.user), private=True)

    @handles(Action.LEADERBOARDS)
    async def open_any_board(self, press: Press) -> None:
        await press.send(await _board(press, Address(period="")), private=True)


async def _stats(reply: Reply, whose: discord.User | discord.Member) -> Screen:
    services, request, habit, crowns = reply.services, reply.request, None, 0
    if request.guild_id:
        habit = await services.dailies.habit(request._replace(user_id=whose.id))
        crowns = await services.league.crowns_won(request.guild_id, whose.id, habit)
    profile = await services.players.profile(request, whose.id)
    return stats_screen(profile, escaped(whose.display_name), habit, crowns)


async def _board(
    reply: Reply, address: Address, season: int | None = None, page: int = 0
) -> Screen:
    found = await reply.services.leaderboards.leaderboard(
        reply.request,
        VARIANTS.get(address.variant),
        address.measure,
        Period(address.period) if address.period else None,
        season,
        page,
        live=address.ranking == LIVE_TIME,
        unaided=bool(address.unaided),
    )
    return leaderboard_screen(found, escaped(reply.request.name))
