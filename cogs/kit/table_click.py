"""What every click on a table goes through: who clicked, which revision, and one redraw."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Enum, auto
from typing import TypeAlias

from bot.errors import Refusal, Stale
from bot.game import Game
from cogs.kit.answer import on
from cogs.kit.controls import Action, Control
from cogs.kit.reply import Reply
from cogs.kit.screen import mention
from cogs.screens.spectator import spectator_screen
from cogs.screens.table import table_screen

TableHandler: TypeAlias = Callable[[Reply, Game, Control], Awaitable[Game | None]]
"""Returns the game to redraw, or None if it has answered by itself."""


class Needs(Enum):
    SEAT = auto()
    """An open game at the clicked revision, and the right to move in it."""
    PLAYER = auto()
    """The same, for the game's own player only."""
    OWNERSHIP = auto()
    """The player's own game, in any state: the control does not depend on the position."""


def on_table(action: Action, needs: Needs) -> Callable[[TableHandler], TableHandler]:
    def register(handler: TableHandler) -> TableHandler:
        on(action)(lambda reply, control: _click(reply, control, handler, needs))
        return handler

    return register


async def _click(reply: Reply, control: Control, handler: TableHandler, needs: Needs) -> None:
    services, request = reply.services, reply.request
    async with reply.bot.traffic.turn(control.subject, reply):
        game = await services.play.load(control.subject)
        seated = needs is Needs.SEAT and await services.company.may_move(game, request)
        if request.user_id != game.player_id or (game.private and not reply.on_private_message):
            require_watchable(reply, game)
        if seated or request.user_id == game.player_id:
            await _act(reply, _seen_here(reply, game), control, handler, needs)
            return
    # Out of turn, so that a slow answer to a spectator cannot hold up the player.
    await reply.send(spectator_screen(game), private=True)


async def _act(
    reply: Reply, game: Game, control: Control, handler: TableHandler, needs: Needs
) -> None:
    stale = needs is not Needs.OWNERSHIP and (control.revision != game.revision or not game.is_open)
    shown: Game | None = game
    if not stale:
        try:
            shown = await handler(reply, game, control)
        except Stale:
            stale, shown = True, await reply.services.play.load(game.id)
    if shown is None:
        return
    await redraw(reply, shown)
    if stale and shown.mover_id and shown.mover_id != reply.request.user_id:
        await reply.tell(f"{mention(shown.mover_id)} moved first, so your click did nothing.")


def _seen_here(reply: Reply, game: Game) -> Game:
    """The message that the player last used is the one that spectators are sent to."""
    if message := reply.interaction.message:
        return replace(game, channel_id=reply.request.channel_id, message_id=message.id)
    return game


def require_watchable(reply: Reply, game: Game) -> None:
    request = reply.request
    nearby = request.channel_id == game.channel_id or (request.guild_id or 0) == game.guild_id
    if game.private or not nearby:
        raise Refusal("That is someone else's table. `/solitaire new` deals you one.")


async def redraw(reply: Reply, game: Game) -> None:
    screen = table_screen(await reply.services.tables.lay(game), reply.request.at)
    if reposted := await reply.update(screen):
        await reply.services.play.note_message(game, reply.request.channel_id, reposted)


async def post_table(reply: Reply, game: Game) -> None:
    screen = table_screen(await reply.services.tables.lay(game), reply.request.at)
    if (message_id := await reply.send(screen, private=game.private)) and not game.private:
        await reply.services.play.note_message(game, reply.request.channel_id, message_id)
