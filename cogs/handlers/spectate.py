"""Watching: `/solitaire watch`, and the spectator's panel."""

import asyncio
from contextlib import ExitStack

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.game import Game
from cogs.kit import channel
from cogs.kit.answer import answers, is_repeat, on, parsed
from cogs.kit.controls import Action, Control
from cogs.kit.reply import NETWORK_FAILURES, Reply, note_failure
from cogs.kit.table_click import post_table, require_watchable
from cogs.screens.moves import parse_pick
from cogs.screens.spectator import spectator_screen, watch_screen
from cogs.screens.table import table_screen
from engine.moves import Move
from engine.words import describe_move

EDIT_SECONDS = 1.5
"""The player's next click waits behind a spectator's edit, so it must be short."""
EDIT_TRIES = 3

_awaiting_edit: set[int] = set()


@app_commands.command(description="See who is playing in this server right now")
@answers
async def watch(reply: Reply) -> None:
    if reply.request.guild_id is None or not reply.bot_is_member:
        raise Refusal("I can list games only in a server that I have been added to.")
    games = await reply.services.company.live_games(reply.request.guild_id, reply.request.at)
    await reply.send(watch_screen([game for game in games if _can_see(reply, game)]), private=True)


def _can_see(reply: Reply, game: Game) -> bool:
    if game.channel_id == reply.request.channel_id:
        return True
    guild, member = reply.interaction.guild, reply.interaction.user
    place = guild.get_channel_or_thread(game.channel_id) if guild else None
    # Who is in a private thread is not known without a privileged intent.
    if isinstance(place, discord.Thread):
        place = None if place.is_private() else place.parent
    return (
        place is not None
        and isinstance(member, discord.Member)
        and place.permissions_for(member).view_channel
    )


async def _watched(reply: Reply, control: Control) -> Game:
    game = await reply.services.play.load(control.subject)
    require_watchable(reply, game)
    return game


@on(Action.SUGGEST)
async def suggest(reply: Reply, control: Control) -> None:
    game, picked = await _watched(reply, control), parsed(parse_pick, "".join(reply.values))
    if control.revision != game.revision:
        await reply.update(
            spectator_screen(game, "The table has moved on. Here are the moves now.")
        )
    elif isinstance(picked, Move):
        await reply.services.company.suggest(game, reply.request, picked)
        words = describe_move(game.rules, game.seen, picked)
        await _tell_table(reply, game, f"You voted for **{words}**.")
    else:
        await reply.update(spectator_screen(game, page=picked))


@on(Action.CHEER)
async def cheer(reply: Reply, control: Control) -> None:
    game = await _watched(reply, control)
    if await reply.services.company.cheer(game, reply.request):
        await _tell_table(reply, game, "👏 You cheered.")
    else:
        await reply.update(spectator_screen(game, "You have cheered this game already."))


@on(Action.OWN_GAME)
async def own_game(reply: Reply, control: Control) -> None:
    game = await _watched(reply, control)
    if not await is_repeat(reply, control):
        await post_table(reply, await reply.services.dealer.new_game(reply.request, game.rules))


async def _tell_table(reply: Reply, game: Game, note: str) -> None:
    if not reply.bot_is_member:
        later = (
            "I'm not a member of this server, so the table shows it after the player's next click."
        )
        await reply.update(spectator_screen(game, f"{note}\n-# {later}"))
        return
    await reply.update(spectator_screen(game, note))
    for _ in range(EDIT_TRIES):
        try:
            await _redraw_through_channel(reply, game.id)
        except NETWORK_FAILURES as error:
            note_failure(error)
            # An edit that timed out may yet land, so follow it with the present table.
            if isinstance(error, TimeoutError):
                await asyncio.sleep(EDIT_SECONDS)
                continue
        return


async def _redraw_through_channel(reply: Reply, game_id: int) -> None:
    if game_id in _awaiting_edit:
        return  # The edit that is waiting its turn will show this too.
    with ExitStack() as waiting:
        _awaiting_edit.add(game_id)
        waiting.callback(_awaiting_edit.discard, game_id)
        async with reply.bot.traffic.turn(game_id):
            waiting.close()
            game = await reply.services.play.load(game_id)
            if game.message_id:
                screen = table_screen(await reply.services.tables.lay(game), reply.request.at)
                await channel.edit(
                    reply.bot, game.channel_id, game.message_id, screen, seconds=EDIT_SECONDS
                )
