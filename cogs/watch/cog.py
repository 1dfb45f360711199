"""Answers `/solitaire watch`, the spectator's panel, and Beat on a won game."""

import discord

from bot.errors import Refusal, Stale
from bot.model.choice import describe_choice
from bot.model.game import Game, view_of
from cogs.common import channel
from cogs.common.controls import Action
from cogs.common.feature import Feature, command, handles
from cogs.common.markup import bold, lines, small
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.deal.wishes import Wish, deal_and_post
from cogs.posted.keeper import Keeper
from cogs.table.answers import post_table
from cogs.table.menu import parse_pick
from cogs.table.spectator import spectator_screen
from cogs.watch.screens import watch_screen
from engine.message import _


class WatchCog(Feature):
    @command(_("See who is playing in this server right now"))
    async def watch(self, reply: Reply) -> None:
        await _list_live_games(reply)

    @handles(Action.WATCH)
    async def watch_from_home(self, press: Press) -> None:
        await _list_live_games(press)

    @handles(Action.SUGGEST)
    async def suggest(self, press: Press) -> None:
        spectators, picked = press.services.spectators, press.picked(parse_pick)
        game = await press.watch()
        if isinstance(picked, int):
            await _show_panel(press, game, page=picked)
            return
        try:
            await spectators.suggest(press.game, press.request, picked)
        except Stale:
            game = await press.watch()
            await _show_panel(press, game, _("The table has moved on. Here are the moves now."))
        else:
            move = bold(describe_choice(game.rules, game.seen, picked))
            voted = _("You voted for {move}.", move=move)
            await _show_panel(press, game, _with_delay(press, game, voted))

    @handles(Action.CHEER)
    async def cheer(self, press: Press) -> None:
        game = await press.watch()
        if await press.services.spectators.cheer(game, press.request):
            await _show_panel(press, game, _with_delay(press, game, "👏 " + _("You cheered.")))
        else:
            await _show_panel(press, game, _("You have cheered this game already."))

    @handles(Action.OWN_GAME, once=True)
    async def own_game(self, press: Press) -> None:
        await deal_and_post(press, Wish((await press.watch()).rules))

    @handles(Action.CHALLENGE, once=True)
    async def take_on(self, press: Press) -> None:
        await post_table(press, await press.services.challenges.take_on(press.game, press.request))


async def _list_live_games(reply: Reply) -> None:
    guild_id, now = reply.request.guild_id, reply.request.at
    if guild_id is None or not reply.bot_is_member:
        raise Refusal(_("I can list games only in a server that I have been added to."))
    games = await reply.services.spectators.live_games(guild_id, now)
    shown = [view_of(game, now) for game in games if _can_see(reply, game.channel_id)]
    running = await reply.services.races.running_in(guild_id, now)
    races = [each for each in running if _can_see(reply, each.race.channel_id)]
    places = (*(game.channel_id for game in games), *(each.race.channel_id for each in running))
    # Discord tells the bot that nobody may see a channel which is hidden from it.
    hidden = (each for each in places if not channel.can_view(reply.bot, guild_id, each))
    unsure = [each for each in dict.fromkeys(hidden) if not _can_see(reply, each)]
    await reply.send(watch_screen(races, shown, unsure), private=True)


def _can_see(reply: Reply, channel_id: int) -> bool:
    if channel_id == reply.request.channel_id:
        return True
    guild, member = reply.interaction.guild, reply.interaction.user
    place = guild.get_channel_or_thread(channel_id) if guild else None
    # Who is in a private thread is not known without a privileged intent.
    if isinstance(place, discord.Thread):
        place = None if place.is_private() else place.parent
    return (
        place is not None
        and isinstance(member, discord.Member)
        and channel.permissions_of(member, place).view_channel
    )


def _with_delay(reply: Reply, game: Game, words: str) -> str:
    if Keeper.of(reply.bot).courier.can_reach(game.post):
        return words
    delay = _("I can't edit the table from here, so it shows that after the next click.")
    return lines(words, small(delay))


async def _show_panel(press: Press, game: Game, note: str = "", page: int = 0) -> None:
    await press.update(spectator_screen(await press.table(game), press.request.user_id, note, page))
