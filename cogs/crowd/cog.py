"""Answers `/solitaire crowd`, and the votes on its table."""

from functools import partial

from discord import Thread

from bot.contests.crowd.model import CROWD, Ballot, Motion, parse_ballot
from bot.gateway.clock import now
from bot.model.clock import SECOND
from bot.model.game import Game, view_of
from cogs.common.channel import require_live_channel
from cogs.common.controls import Action
from cogs.common.feature import Feature, command, handles
from cogs.common.options import VARIANT_OPTIONS
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.crowd.screens import crowd_screen, invitation, menu_screen
from cogs.daily.announcements import Announcements
from cogs.posted.keeper import Keeper
from cogs.table.answers import answer_press, post_table, repost_table
from cogs.table.menu import parse_pick
from cogs.table.messages import TableMessages
from engine.games import find_rules
from engine.message import _
from engine.variant import Variant

LOOK_AHEAD_SECONDS = 5
"""This is shorter than a round, so that each is seen before it is due, after a restart too."""


class CrowdCog(Feature):
    async def cog_load(self) -> None:
        self.every(LOOK_AHEAD_SECONDS, self.time_rounds)
        TableMessages.of(self.bot).filmed.add(CROWD)
        TableMessages.of(self.bot).layouts[CROWD] = crowd_screen
        Announcements.of(self.bot).extra_lines.append(self._line_for_the_days_post)

    async def time_rounds(self) -> None:
        at, crowds = now(), self.services.crowds

        async def close(game_id: int) -> None:
            await crowds.close_round(game_id, now())

        due = await crowds.rounds_due_by(at + LOOK_AHEAD_SECONDS * SECOND)
        for game_id, guild_id, deadline in due:
            if self.bot.serves(guild_id):
                wait = max(0, deadline + 1 - at) / SECOND
                self.bot.outbox.submit(("round", game_id), partial(close, game_id), after=wait)

    async def _line_for_the_days_post(self, guild_id: int) -> str | None:
        """Only a table that still takes votes is linked."""
        bot, server = self.bot, await self.services.servers.settings(guild_id)
        for game in await bot.services.crowds.under_way(guild_id):
            place = bot.get_channel(game.channel_id)
            parent_id = place.parent_id if isinstance(place, Thread) else None
            is_allowed = server.allows_public_in(game.channel_id, parent_id)
            if is_allowed and Keeper.of(bot).courier.in_open_channel(game.post):
                return invitation(view_of(game, now()))
        return None

    @command(_("The channel's own table, where the vote plays the move"), **VARIANT_OPTIONS)
    async def crowd(
        self,
        reply: Reply,
        game: str | None = None,
        draw: int | None = None,
        suits: int | None = None,
    ) -> None:
        rules = find_rules(game, draw=draw, suits=suits) if game or draw or suits else None
        shown = await self._post(reply, rules)
        if rules and shown.rules is not rules:
            await reply.tell(
                _("This channel has a game under way. Finish it, or vote to give it up.")
            )

    @handles(Action.CROWD, once=True)
    async def next_deal(self, press: Press) -> None:
        """This comes from a finished table or, with no subject, from home."""
        old = press.subject and await press.watch()
        after = old.id if old and old.kind is CROWD else None
        await self._post(press, old.rules if old else None, after)

    @handles(Action.CROWD_VOTE)
    async def vote(self, press: Press) -> None:
        crowds, request = press.services.crowds, press.request
        pick = press.read(_parse_vote)
        if isinstance(pick, int):
            await press.show_privately(menu_screen(await press.table(await press.watch()), pick))
        elif press.on_private_message:
            await crowds.vote(press.game, request, pick)
            await press.update(Screen(_("Your vote is on the table.")))
        else:
            await answer_press(press, lambda *_: crowds.vote(press.game, request, pick))

    async def _post(self, reply: Reply, rules: Variant | None, after: int | None = None) -> Game:
        """Deal the channel's table, or bring it down the channel."""
        guild_id, request = await require_live_channel(reply), reply.request
        game = await reply.services.crowds.table(request, rules, after)
        await (repost_table if game.message_id else post_table)(reply, game)
        await reply.services.day_posts.outdate(guild_id)
        return game


def _parse_vote(token: str) -> Ballot | int:
    return parse_ballot(token) if token in tuple(Motion) else parse_pick(token)
