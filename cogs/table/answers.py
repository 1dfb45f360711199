"""Answering with a table: a press redraws it, and a game has one live message at a time."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias, TypeVar

from bot.errors import NotSeated, Refusal, Stale
from bot.model.choice import Choice
from bot.model.game import Game
from bot.model.scene import Panel
from cogs.common.controls import Action, Control
from cogs.common.dispatch import is_repeat
from cogs.common.feature import handles
from cogs.common.markup import mention
from cogs.common.reply import Reply
from cogs.table.messages import PendingRedraw, TableMessages, Token
from cogs.table.more import side_screen
from cogs.table.spectator import spectator_screen
from engine.message import _, words_of
from engine.moves import Pile

CogT = TypeVar("CogT")
Act: TypeAlias = Callable[[Reply, Control], Awaitable[Game | None]]
"""Returns the game to redraw, or None if it has answered by itself."""
Vote: TypeAlias = Callable[[Reply, Control], Choice | Pile | None]
"""What the same press votes for, from someone with no seat."""


def handles_on_table(
    action: Action, vote: Vote | None = None
) -> Callable[[Callable[[CogT, Reply, Control], Awaitable[Game | None]]], object]:
    """Like `handles`, for an `Act`: it also answers stale presses, and those of spectators."""

    def mark(act: Callable[[CogT, Reply, Control], Awaitable[Game | None]]) -> object:
        @handles(action)
        async def press(cog: CogT, reply: Reply, control: Control) -> None:
            await _press(partial(act, cog), vote, reply, control)

        return press

    return mark


async def _press(act: Act, vote: Vote | None, reply: Reply, control: Control) -> None:
    # Each member has a line of their own, so that no crowd can hold up the player.
    async with reply.bot.traffic.turn((control.subject, reply.request.user_id)):
        messages = TableMessages.of(reply.bot)
        if successor := messages.successor_of(control.subject, reply.message_id):
            await _show_successor(reply, control, successor)
            return
        with messages.holding_redraws(control.subject) as pending:
            try:
                await _play_or_watch(act, vote, reply, control, pending)
            finally:  # An act can fail after its commit, and then only the feed knows of that.
                reply.has_saved |= pending.changes > 0


async def _show_successor(reply: Reply, control: Control, game_id: int) -> None:
    """The press was already on its way, or the edit that swapped the games never arrived."""
    if not await is_repeat(reply, control):
        control = control._replace(subject=game_id)
        with TableMessages.of(reply.bot).holding_redraws(game_id) as pending:
            await _catch_up(reply, control, pending)


async def _play_or_watch(
    act: Act, vote: Vote | None, reply: Reply, control: Control, pending: PendingRedraw
) -> None:
    try:
        if game := await act(reply, control):
            await redraw(reply, control, game)
    except NotSeated:
        await _spectate(reply, control, pending, vote and vote(reply, control))
    except Stale:
        await _catch_up(reply, control, pending)


async def _catch_up(reply: Reply, control: Control, pending: PendingRedraw) -> None:
    game = await reply.services.spectators.watch(control.game, reply.request)
    rival = game.mover_id if game.mover_id != reply.request.user_id else None
    await _redraw(reply, control, pending, game, stale=control.aside or not rival)
    if rival and not control.aside:
        await reply.tell(_("{name} moved first, so your click did nothing.", name=mention(rival)))


async def _spectate(
    reply: Reply, control: Control, pending: PendingRedraw, wish: Choice | Pile | None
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
            await _redraw(reply, control, pending, game)
            return
    game = await spectators.watch(control.game, reply.request)
    table = await reply.services.tables.view(game, reply.request.at)
    await reply.send(spectator_screen(table, reply.request.user_id, note), private=True)


async def _redraw(
    reply: Reply, control: Control, pending: PendingRedraw, game: Game, *, stale: bool = False
) -> None:
    screen = partial(TableMessages.of(reply.bot).screen, game, reply.request.at, stale=stale)
    if control.aside:
        table = await reply.services.tables.view(game, reply.request.at)
        await reply.update(side_screen(table, stale=stale))
    elif game.private and not reply.on_private_message:
        await post_table(reply, game)
    elif reply.request.user_id == game.player_id or reply.message_id == game.message_id:
        with pending.sending():
            reposted = await reply.update(await screen())
            pending.shown = game
        if reposted and reply.message_id == game.message_id:
            game = replace(game, message_id=None)  # It can't be edited, so nor can it be retired.
        await _make_live(reply, game, reposted, private=reply.on_private_message)
    else:
        await reply.update(await screen())


async def redraw(reply: Reply, control: Control, game: Game) -> None:
    """Answer a press that has been saved."""
    reply.has_saved = True
    with TableMessages.of(reply.bot).holding_redraws(game.id) as pending:
        await _redraw(reply, control, pending, game)


def posting(reply: Reply, game_id: int) -> AbstractAsyncContextManager[None]:
    """Hold from sending a table to noting where it is. Members see it before Discord replies."""
    return reply.bot.traffic.turn(("post", game_id))


async def until_posted(reply: Reply, game_id: int) -> None:
    await reply.bot.traffic.wait_for(("post", game_id))


async def post_table(reply: Reply, game: Game) -> None:
    """Show a game in a new message, on its play controls."""
    services, request = reply.services, reply.request
    reply.has_saved = True
    async with posting(reply, game.id):
        with TableMessages.of(reply.bot).holding_redraws(game.id) as pending:
            game = await services.play.load(game.id)  # An earlier post may just have moved it.
            if game.scene.panel is not Panel.PLAY:
                with suppress(Stale):
                    game = await services.play.open_panel(game, request, Panel.PLAY)
            game = replace(
                game, player_name=request.name
            )  # The stored one may be another server's.
            server = await services.servers.settings(request.guild_id)
            private = game.private or not server.allows_public(request)
            with pending.sending():
                screen = await TableMessages.of(reply.bot).screen(game, request.at)
                message_id = await reply.send(screen, private=private)
                pending.shown = game
            await _make_live(reply, game, message_id, private=private)


async def replace_table(reply: Reply, old: Game, game: Game) -> None:
    """Give the clicked message to another game."""
    reply.has_saved = True
    TableMessages.of(reply.bot).reuse(reply.message_id, game.id)
    await reply.services.tables.note_message(old, old.channel_id, None)
    screen = await TableMessages.of(reply.bot).screen(game, reply.request.at)
    async with posting(reply, game.id):
        reposted = await reply.update(screen)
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
        messages.keep_token(game.id, Token(reply.edit_later, message_id, request.at, say))
