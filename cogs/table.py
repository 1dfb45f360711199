"""Answering with a table: a press redraws it, and a game has one live message at a time."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.errors import NotSeated, Refusal, Stale
from bot.model.choice import Choice
from bot.model.game import Game
from bot.model.scene import Panel
from bot.text.wording import STALE
from cogs.kit.controls import Control
from cogs.kit.dispatch import Handler, is_repeat
from cogs.kit.markup import mention
from cogs.kit.reply import Reply
from cogs.screens.more import side_screen
from cogs.screens.spectator import spectator_screen
from cogs.screens.table import table_screen
from cogs.tasks.table_messages import Canvas, TableMessages, Token
from engine.message import _, joined, words_of
from engine.moves import Pile

Act: TypeAlias = Callable[[Reply, Control], Awaitable[Game | None]]
"""Returns the game to redraw, or None if it has answered by itself."""
Vote: TypeAlias = Callable[[Reply, Control], Choice | Pile | None]
"""What the same press votes for, from someone with no seat."""


def on_table(act: Act, vote: Vote | None = None) -> Handler:
    return partial(_press, act, vote)


async def _press(act: Act, vote: Vote | None, reply: Reply, control: Control) -> None:
    # Each member has a line of their own, so that no crowd can hold up the player.
    async with reply.bot.traffic.turn((control.subject, reply.request.user_id), reply):
        messages = TableMessages.of(reply.bot)
        if messages.has_left(control.subject, reply.message_id):
            if not await is_repeat(reply, control):
                await reply.tell(joined(" ", STALE))
            return
        with messages.visiting(control.subject) as canvas:
            try:
                await _play_or_watch(act, vote, reply, control, canvas)
            finally:  # An act can fail after its commit, and then only the feed knows of that.
                reply.has_saved |= canvas.changes > 0


async def _play_or_watch(
    act: Act, vote: Vote | None, reply: Reply, control: Control, canvas: Canvas
) -> None:
    try:
        if game := await act(reply, control):
            await redraw(reply, control, game)
    except NotSeated:
        await _spectate(reply, control, canvas, vote and vote(reply, control))
    except Stale:
        await _catch_up(reply, control, canvas)


async def _catch_up(reply: Reply, control: Control, canvas: Canvas) -> None:
    game = await reply.services.spectators.watch(control.game, reply.request)
    rival = game.mover_id if game.mover_id != reply.request.user_id else None
    await _redraw(reply, control, canvas, game, stale=control.aside or not rival)
    if rival and not control.aside:
        await reply.tell(_("{name} moved first, so your click did nothing.", name=mention(rival)))


async def _spectate(
    reply: Reply, control: Control, canvas: Canvas, wish: Choice | Pile | None
) -> None:
    spectators, note = reply.services.spectators, ""
    if wish is not None:
        try:
            game = await spectators.suggest(control.game, reply.request, wish)
        except Stale:
            note = _("The table has moved on. Here are the moves now.")
        except Refusal as refusal:
            note = words_of(refusal)
        else:
            await _redraw(reply, control, canvas, game)
            return
    game = await spectators.watch(control.game, reply.request)
    table = await reply.services.tables.view(game, reply.request.at)
    await reply.send(spectator_screen(table, note), private=True)


async def _redraw(
    reply: Reply, control: Control, canvas: Canvas, game: Game, *, stale: bool = False
) -> None:
    view = partial(reply.services.tables.view, game, reply.request.at)
    if control.aside:
        await reply.update(side_screen(await view(), stale=stale))
    elif game.private and not reply.on_private_message:
        await post_table(reply, game)
    elif reply.request.user_id == game.player_id or reply.message_id == game.message_id:
        with canvas.painting():
            reposted = await reply.update(table_screen(await view(), stale=stale))
        if reposted and reply.message_id == game.message_id:
            game = replace(game, message_id=None)  # It was deleted, and needs no retiring.
        await _make_live(reply, game, reposted, private=reply.on_private_message)
    else:
        await reply.update(table_screen(await view(), stale=stale))


async def redraw(reply: Reply, control: Control, game: Game) -> None:
    """Answer a press that has been saved."""
    reply.has_saved = True
    with TableMessages.of(reply.bot).visiting(game.id) as canvas:
        await _redraw(reply, control, canvas, game)


def posting(reply: Reply, game_id: int) -> AbstractAsyncContextManager[None]:
    """Hold from sending a table to noting where it is. Members see it before Discord replies."""
    return reply.bot.traffic.turn(("post", game_id), reply)


async def until_posted(reply: Reply, game_id: int) -> None:
    await reply.bot.traffic.wait_for(("post", game_id), reply)


async def post_table(reply: Reply, game: Game) -> None:
    """Show a game in a new message, on its play controls."""
    services, request = reply.services, reply.request
    reply.has_saved = True
    async with posting(reply, game.id):
        with TableMessages.of(reply.bot).visiting(game.id) as canvas:
            game = await services.play.load(game.id)  # An earlier post may just have moved it.
            if game.scene.panel is not Panel.PLAY:
                with suppress(Stale):
                    game = await services.play.open_panel(game, request, Panel.PLAY)
            server = await services.servers.settings(request.guild_id)
            private = game.private or not server.allows_public(request)
            with canvas.painting():
                screen = table_screen(await services.tables.view(game, request.at))
                message_id = await reply.send(screen, private=private)
            await _make_live(reply, game, message_id, private=private)


async def replace_table(reply: Reply, old: Game, game: Game) -> None:
    """Give the clicked message to another game."""
    reply.has_saved = True
    TableMessages.of(reply.bot).reuse(reply.message_id, game.id)
    await reply.services.tables.note_message(old, old.channel_id, None)
    table = await reply.services.tables.view(game, reply.request.at)
    async with posting(reply, game.id):
        reposted = await reply.update(table_screen(table))
        await _make_live(reply, game, reposted, private=reply.on_private_message)


async def _make_live(reply: Reply, game: Game, new_id: int | None, *, private: bool) -> None:
    """The message just sent, or else the one clicked, is now the game's live one."""
    messages, request = TableMessages.of(reply.bot), reply.request
    if (message_id := new_id or reply.message_id) is None:
        return
    shown_in = None if private else request.guild_id
    if (message_id, shown_in) != (game.message_id, game.shown_in):
        if game.message_id not in (None, message_id):
            messages.retire(game)
        game = await reply.services.tables.note_message(
            game, request.channel_id, message_id, shown_in
        )
    if private or not messages.in_open_channel(game):
        say = await reply.language(private=private)
        is_follow_up = bool(new_id) and reply.sent_as_follow_up
        token = Token(reply.interaction.token, message_id, is_follow_up, request.at, say)
        messages.keep_token(game.id, token)
