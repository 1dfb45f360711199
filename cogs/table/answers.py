"""Answers with a table: a press redraws it, and a game has one live message at a time."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias, TypeVar

from bot.errors import NotSeated, Refusal, Stale
from bot.model.choice import Choice
from bot.model.game import Game
from bot.model.posts import TABLE, Post, PostKey
from bot.model.request import Ref
from bot.model.scene import Panel
from bot.model.terms import NOBODY
from bot.model.view import Extra
from cogs.common.controls import Action
from cogs.common.feature import Handler, handles
from cogs.common.markup import mention
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.posted.answers import pressing, redraw_pressed, send_anew, take_over_pressed
from cogs.posted.showing import Showing
from cogs.table.messages import TableMessages
from cogs.table.more import side_screen
from cogs.table.spectator import spectator_screen
from engine.message import _, words_of
from engine.moves import Pile

CogT = TypeVar("CogT")
Acted: TypeAlias = Game | tuple[Game, Extra | None] | None
"""An act returns the game to redraw, with any `Extra` that it has read, or None if it answered."""
Act: TypeAlias = Callable[[Press], Awaitable[Acted]]
Vote: TypeAlias = Callable[[str], Choice | Pile | int]
"""This reads what a press votes for, from someone with no seat. A page's number is no vote."""

DRAWN_AT_ONCE = 3
"""In a rush at a channel's table, further presses are only acknowledged. One edit shows them."""


def handles_on_table(
    *actions: Action, vote: Vote | None = None
) -> Callable[[Handler[CogT, Acted]], Handler[CogT, None]]:
    """Mark a Cog's `Act` as `handles` would, and have `answer_press` answer for it."""
    return lambda act: handles(*actions)(
        lambda cog, press: answer_press(press, partial(act, cog), vote)
    )


async def answer_press(press: Press, act: Act, vote: Vote | None = None) -> None:
    """Act on a table and redraw it. Stale presses and those of spectators are answered too."""
    # Each member has a line of their own, so that no crowd can hold up the player.
    async with press.bot.traffic.turn((press.subject, press.request.user_id)):
        successor = TableMessages.of(press.bot).successors.get(press.message_id, press.subject)
        if successor != press.subject:
            # The press was already on its way, or the edit that swapped the games never arrived.
            if not await press.is_repeat():
                await _catch_up(press, Ref(successor))
            return
        with pressing(press, PostKey(TABLE, press.subject)) as hold:
            try:
                acted = await act(press)
            except NotSeated:
                await _spectate(press, vote and press.read(vote))
            except Stale:
                await _catch_up(press, press.game)
            else:
                game, extra = acted if isinstance(acted, tuple) else (acted, None)
                if game and game.player_id == NOBODY and hold.holders > DRAWN_AT_ONCE:
                    await press.defer()
                elif game:
                    press.has_saved = True
                    await _redraw(press, game, extra)


async def post_table(reply: Reply, game: Game) -> None:
    services, request = reply.services, reply.request
    reply.has_saved = True

    async def read() -> tuple[Post, Showing]:
        latest = await services.play.load(game.id)  # An earlier post may just have moved it.
        # It may have the name that its player goes by in another server.
        return await _read(reply, replace(latest, player_name=request.name))

    private = game.private or not (await reply.server()).allows_public(request)
    with pressing(reply, game.post.key):
        if game.scene.panel is not Panel.PLAY:
            with suppress(Stale):
                await services.play.open_panel(game, request, Panel.PLAY)
        await send_anew(reply, game.post.key, read, private=private)


async def repost_table(reply: Reply, game: Game) -> None:
    """Each repost of a public table leaves a line behind in the channel, so they are limited."""
    if reply.request.guild_id and not game.private:
        reply.services.limits.reposts.spend(reply.request)
    await post_table(reply, game)


async def replace_table(reply: Reply, old: Game, game: Game) -> None:
    reply.has_saved = True
    TableMessages.of(reply.bot).successors[reply.message_id] = game.id
    await reply.services.table_posts.note_message(old.post._replace(guild_id=0, message_id=None))
    await take_over_pressed(reply, game.post.key, partial(_read, reply, game))


async def _read(
    reply: Reply, game: Game, extra: Extra | None = None, *, stale: bool = False
) -> tuple[Post, Showing]:
    messages = TableMessages.of(reply.bot)
    return game.post, await messages.showing(game, reply.request.at, extra, stale=stale)


async def _catch_up(press: Press, ref: Ref) -> None:
    game = await press.services.spectators.watch(ref, press.request)
    rival = game.mover_id if game.mover_id != press.request.user_id else None
    await _redraw(press, game, stale=press.control.aside or not rival)
    if rival and not press.control.aside:
        await press.tell(_("{name} moved first, so your click did nothing.", name=mention(rival)))


async def _spectate(press: Press, wish: Choice | Pile | int | None) -> None:
    spectators, note = press.services.spectators, ""
    if isinstance(wish, Choice | Pile):
        try:
            game = await spectators.suggest(press.game, press.request, wish)
        except Stale:
            note = _("The table has moved on. Here are the moves now.")
        except Refusal as refusal:
            note = words_of(refusal)
        else:
            await _redraw(press, game)
            return
    table = await press.table(await press.watch())
    await press.send(spectator_screen(table, press.request.user_id, note), private=True)


async def _redraw(
    press: Press, game: Game, extra: Extra | None = None, *, stale: bool = False
) -> None:
    read = partial(_read, press, game, extra, stale=stale)
    is_its_own = game.message_id in (None, press.message_id) and not game.private
    if press.control.aside:
        await press.update(side_screen((await press.table(game))._replace(stale=stale)))
    elif game.private and not press.on_private_message:
        await post_table(press, game)
    elif press.request.user_id == game.player_id or is_its_own:
        await redraw_pressed(press, game.post.key, read)
    else:  # Only the player can make an old copy the live one.
        await press.update((await read())[1].screen)
