"""Answers `/solitaire duel`, and the buttons on a duel's message."""

from functools import partial

import discord

from bot.contests.duel.model import ACCEPTANCE_NOTICE, DUEL_POST, DUEL_TIME, Answer, Phase
from bot.errors import Refusal
from bot.gateway.clock import now
from bot.gateway.limiter import Urgency
from bot.model.posts import Post, PostKey
from bot.model.terms import Preference
from cogs.common.channel import fetch_guild, fetch_member, permissions_of, require_live_channel
from cogs.common.controls import Action
from cogs.common.feature import Feature, command, handles
from cogs.common.options import VARIANT_OPTIONS
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.duel.screens import acceptance_notice, declined_screen, duel_screen, rival_picker
from cogs.posted.answers import send_film, send_post, update_post
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Showing
from cogs.table.answers import post_table
from engine.games import find_rules
from engine.message import Say, _
from engine.variant import Variant


class DuelCog(Feature):
    async def cog_load(self) -> None:
        Keeper.of(self.bot).kept[DUEL_POST] = self._show
        Keeper.of(self.bot).kept[ACCEPTANCE_NOTICE] = self._show_acceptance

    async def _show(self, post: Post) -> Showing:
        duels = self.services.duels
        view = await duels.view(post.id, now())
        screen, deadline = duel_screen(view), view.duel.deadline

        async def film(say: Say) -> Screen:
            return duel_screen(view, await duels.film(post.id, view.names, say))

        if view.phase is Phase.DECIDED:
            return Showing(screen, deadline + DUEL_TIME, film=film if view.results else None)
        if view.phase is Phase.VOID:
            return Showing(screen)
        return Showing(screen, deadline, is_awaited=True)

    async def _show_acceptance(self, post: Post) -> Showing | None:
        view = await self.services.duels.view(post.id, now())
        if view.phase is not Phase.PLAYING or view.duel.inviter_id in view.finished:
            return None
        return Showing(acceptance_notice(view), view.duel.deadline, is_sent_once=True)

    @command(
        _("Challenge a friend to the same deal, within 24 hours"),
        player=_("Whom (default: the first member to accept)"),
        **VARIANT_OPTIONS,
    )
    async def duel(
        self,
        reply: Reply,
        player: discord.User | None = None,
        game: str | None = None,
        draw: int | None = None,
        suits: int | None = None,
    ) -> None:
        rules = find_rules(game, draw=draw, suits=suits)
        await _invite(reply, rules, player.id if player else None)

    @handles(Action.DUEL, once=True)
    async def start(self, press: Press) -> None:
        """Call a rematch of the duel that it names. From home, first ask whom to invite."""
        if press.subject:
            await _rematch(press, press.subject)
        elif press.ids or press.argument == "open":
            rules = await press.services.players.last_variant(press.request.user_id)
            await _invite(press, rules, next(iter(press.ids), None))
        else:
            await press.send(rival_picker(), private=True)

    @handles(Action.DUEL_PLAY, once=True)
    async def play(self, press: Press) -> None:
        await _require_its_channel(press, press.subject)
        await post_table(press, await press.services.duels.play(press.subject, press.request))

    @handles(Action.DUEL_DECLINE)
    async def call_off(self, press: Press) -> None:
        await _require_its_channel(press, press.subject)
        call_off = partial(press.services.duels.call_off, press.subject, press.request)
        answer = await update_post(press, PostKey(DUEL_POST, press.subject), call_off)
        if answer is Answer.DECLINED:
            await press.send(declined_screen(), private=True)

    @handles(Action.NO_DUELS)
    async def turn_off(self, press: Press) -> None:
        user_id = press.request.user_id
        await press.services.players.switch(user_id, on=Preference.NO_DUELS, off=Preference(0))
        done = _("Nobody can challenge you now. `/solitaire settings` turns duels on again.")
        await press.update(Screen(done))

    @handles(Action.DUEL_REPLAY, once=True)
    async def replay(self, press: Press) -> None:
        await send_film(press, PostKey(DUEL_POST, press.subject))


async def _rematch(reply: Reply, duel_id: int) -> None:
    """If either has called one already, this press leads to it."""
    duels, request = reply.services.duels, reply.request
    old, under_way = await duels.rematch_of(duel_id, request)
    if under_way:
        await post_table(reply, await duels.play(under_way.id, request))
    else:
        [rival_id] = set(old.duellists) - {request.user_id}
        await _invite(reply, old.rules, rival_id)


async def _invite(reply: Reply, rules: Variant, rival_id: int | None) -> None:
    guild_id = await require_live_channel(reply)
    if rival_id:
        guild = await fetch_guild(reply.bot, guild_id, Urgency.AWAITED)
        rival = await fetch_member(reply.bot, guild, rival_id, Urgency.AWAITED)
        place = guild.get_channel_or_thread(reply.request.channel_id)
        if not (rival and place and permissions_of(rival, place).view_channel) or rival.bot:
            raise Refusal(_("You can only challenge a member who can see this channel."))
    duel = await reply.services.duels.invite(reply.request, rules, rival_id)
    await send_post(reply, PostKey(DUEL_POST, duel.id))


async def _require_its_channel(reply: Reply, duel_id: int) -> None:
    if (await reply.services.duels.load(duel_id)).channel_id != reply.request.channel_id:
        raise Refusal(_("That duel is in another channel."))
