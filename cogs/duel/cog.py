"""`/solitaire duel`, and the buttons on a duel's message."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.model.duels import Answer, DuelView
from bot.model.preferences import Preference
from cogs.common.controls import Action, Control, parse_id
from cogs.common.dispatch import answers, is_repeat, parsed
from cogs.common.feature import Feature, handles
from cogs.common.live_message import require_live_channel
from cogs.common.members import fetch_member
from cogs.common.options import variant_options
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from cogs.duel.messages import DuelMessages
from cogs.duel.screens import (
    challenge_screen,
    declined_screen,
    duel_screen,
    film_screen,
    rival_picker,
)
from cogs.table.answers import post_table
from engine.games import find_rules
from engine.message import _
from engine.variant import Variant


class DuelCog(Feature):
    async def cog_load(self) -> None:
        self._messages = DuelMessages(self.bot)
        self.follow(self._messages.on_change)
        self.every(60, self._messages.refresh_unsettled)

    @app_commands.command(description=_("Challenge a friend to the same deal, within 24 hours"))
    @variant_options
    @app_commands.describe(player=_("Whom (default: the first member to accept)"))
    @answers
    async def duel(
        self,
        reply: Reply,
        player: discord.User | None = None,
        game: str | None = None,
        draw: int | None = None,
        suits: int | None = None,
    ) -> None:
        await self._challenge(
            reply, find_rules(game, draw=draw, suits=suits), player.id if player else None
        )

    @handles(Action.DUEL)
    async def start(self, reply: Reply, control: Control) -> None:
        """A rematch if it names a duel. From home, it first asks whom to challenge."""
        services, request = reply.services, reply.request
        picked = [parsed(parse_id, value) for value in reply.values[:1]]
        if await is_repeat(reply, control._replace(revision=sum(picked))):
            return
        if control.subject:
            await self._rematch(reply, control.subject)
        elif picked or control.argument == "open":
            rules = await services.players.last_variant(request.user_id)
            await self._challenge(reply, rules, picked[0] if picked else None)
        else:
            await reply.send(rival_picker(), private=True)

    @handles(Action.DUEL_PLAY)
    async def play(self, reply: Reply, control: Control) -> None:
        if not await is_repeat(reply, control):
            view = await self._on_its_message(reply, control)
            await post_table(reply, await reply.services.duels.play(view.duel.id, reply.request))

    @handles(Action.DUEL_DECLINE)
    async def call_off(self, reply: Reply, control: Control) -> None:
        await self._on_its_message(reply, control)
        view = await reply.services.duels.call_off(control.subject, reply.request)
        reply.has_saved = True
        await reply.update(duel_screen(view))
        if view.duel.answer is Answer.DECLINED:
            await reply.send(declined_screen(), private=True)

    @handles(Action.NO_DUELS)
    async def turn_off(self, reply: Reply, control: Control) -> None:
        user_id = reply.request.user_id
        await reply.services.players.switch(user_id, on=Preference.NO_DUELS, off=Preference(0))
        done = _("Nobody can challenge you now. `/solitaire settings` turns duels on again.")
        await reply.update(Screen(done))

    @handles(Action.DUEL_REPLAY)
    async def replay(self, reply: Reply, control: Control) -> None:
        """For a result that has none attached."""
        view, request = await self._on_its_message(reply, control), reply.request
        if not await is_repeat(reply, control):
            reply.services.limits.searches.spend(request.user_id, request.at)
            await reply.send(
                film_screen(view, await self._messages.film(view, reply.say)), private=True
            )

    async def _rematch(self, reply: Reply, duel_id: int) -> None:
        """If the other has called one already, this press accepts it."""
        duels, request = reply.services.duels, reply.request
        rules, rival_id = await duels.rematch_of(duel_id, request)
        if called := await duels.awaiting(request, rival_id, rules):
            await post_table(reply, await duels.play(called.id, request))
        else:
            await self._challenge(reply, rules, rival_id)

    async def _challenge(self, reply: Reply, rules: Variant, rival_id: int | None) -> None:
        guild_id = await require_live_channel(reply)
        if rival_id:
            rival = await fetch_member(self.bot, guild_id, rival_id)
            place = rival and rival.guild.get_channel_or_thread(reply.request.channel_id)
            if not (rival and place and place.permissions_for(rival).view_channel) or rival.bot:
                raise Refusal(_("You can only challenge a member who can see this channel."))
        await self._post(
            reply, await reply.services.duels.challenge(reply.request, rules, rival_id)
        )

    async def _post(self, reply: Reply, view: DuelView) -> None:
        reply.has_saved, duels = True, reply.services.duels
        await duels.note_shown(view, reply.request.at)
        if message_id := await reply.send(challenge_screen(view), private=False):
            await duels.note_message(view.duel.id, message_id)

    async def _on_its_message(self, reply: Reply, control: Control) -> DuelView:
        """Also notes the message, which Discord may have posted and never said so."""
        duels = reply.services.duels
        view = await duels.view(control.subject, reply.request.at)
        if view.duel.channel_id != reply.request.channel_id:
            raise Refusal(_("That duel is in another channel."))
        if reply.message_id and not (view.duel.message_id or reply.on_private_message):
            await duels.note_message(view.duel.id, reply.message_id)
        return view
