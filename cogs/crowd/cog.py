"""`/solitaire crowd`, and the votes on its table."""

from functools import partial

from discord import Thread, app_commands

from bot.errors import Stale
from bot.model import kinds
from bot.model.crowd import Ballot, Motion, parse_ballot
from bot.model.game import Game
from bot.model.view import view_of
from cogs.common.background import edit_if_allowed, now
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, is_repeat, parsed
from cogs.common.feature import Feature, handles
from cogs.common.live_message import require_live_channel
from cogs.common.options import variant_options
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.crowd.rounds import LOOK_AHEAD_SECONDS, Rounds
from cogs.crowd.screens import crowd_screen, invitation, menu_screen, moved_screen
from cogs.daily.cog import DailyCog
from cogs.table.answers import posting
from cogs.table.menu import parse_pick
from cogs.table.messages import TableMessages
from engine.games import find_rules
from engine.message import _
from engine.variant import Variant

DRAWN_AT_ONCE = 3
"""In a rush, further presses are only acknowledged, and one edit then shows all their votes."""


class CrowdCog(Feature):
    async def cog_load(self) -> None:
        rounds = Rounds(self.bot)
        self.every(LOOK_AHEAD_SECONDS, rounds.schedule_due)
        self.follow(rounds.on_change)
        TableMessages.of(self.bot).layouts[kinds.CROWD] = crowd_screen
        DailyCog.of(self.bot).extra_lines.append(self._line_for_the_days_post)

    async def _line_for_the_days_post(self, guild_id: int) -> str | None:
        """Only a table that still takes votes is linked."""
        bot, server = self.bot, await self.bot.services.servers.settings(guild_id)
        for game in await bot.services.crowds.under_way(guild_id):
            place = bot.get_channel(game.channel_id)
            parent_id = place.parent_id if isinstance(place, Thread) else None
            is_allowed = server.allows_public_in(game.channel_id, parent_id)
            if is_allowed and TableMessages.of(bot).in_open_channel(game):
                return invitation(view_of(game, now()))
        return None

    @app_commands.command(description=_("The channel's own table, where the vote plays the move"))
    @variant_options
    @answers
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

    @handles(Action.CROWD)
    async def next_deal(self, reply: Reply, control: Control) -> None:
        """From a finished table, or with no subject from home."""
        if await is_repeat(reply, control):
            return
        old = control.subject and await reply.services.spectators.watch(control.game, reply.request)
        await self._post(
            reply, old.rules if old else None, old.id if old and old.kind.by_vote else None
        )

    @handles(Action.CROWD_VOTE)
    async def vote(self, reply: Reply, control: Control) -> None:
        services, request = reply.services, reply.request
        pick = parsed(_parse_vote, control.argument or "".join(reply.values))
        if isinstance(pick, int):
            game = await services.spectators.watch(control.game, request)
            page = menu_screen(await services.tables.view(game, request.at), pick)
            await (
                reply.update(page) if reply.on_private_message else reply.send(page, private=True)
            )
        elif reply.on_private_message:
            await services.crowds.vote(control.game, request, pick)
            await reply.update(Screen(_("Your vote is on the table.")))
        else:
            await self._vote_on_table(reply, control, pick)

    async def _vote_on_table(self, reply: Reply, control: Control, ballot: Ballot) -> None:
        messages, services, stale = TableMessages.of(self.bot), reply.services, False
        with messages.holding_redraws(control.subject) as pending:
            try:
                await services.crowds.vote(control.game, reply.request, ballot)
            except Stale:
                stale = True
            reply.has_saved = not stale
            if pending.requests > DRAWN_AT_ONCE and not stale:
                await reply.defer()
                return
            with pending.sending():
                game = await services.spectators.watch(control.game, reply.request)
                await reply.update(await messages.screen(game, reply.request.at, stale=stale))

    async def _post(self, reply: Reply, rules: Variant | None, after: int | None = None) -> Game:
        """Deal the channel's table, or bring it down the channel."""
        guild_id, request = await require_live_channel(reply), reply.request
        services, messages = reply.services, TableMessages.of(self.bot)
        game = await services.crowds.table(request, rules, after)
        if game.message_id:
            services.limits.allow_repost(game, request)
        async with posting(reply, game.id):
            with messages.holding_redraws(game.id) as pending:
                with pending.sending():
                    game = await services.play.load(game.id)
                    sent = await reply.send(await messages.screen(game, request.at), private=False)
                await services.tables.note_message(game, request.channel_id, sent, guild_id)
        await services.day_posts.outdate(guild_id)
        if old_id := game.message_id:
            retire = partial(
                edit_if_allowed, self.bot, guild_id, game.channel_id, old_id, moved_screen()
            )
            self.bot.outbox.submit(("retire", old_id), retire)
        return game


def _parse_vote(token: str) -> Ballot | int:
    """A vote, or the number of a page of the menu."""
    return parse_ballot(token) if token in tuple(Motion) else parse_pick(token)
