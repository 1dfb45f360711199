"""This is the one way to act on a game: lock it, load it, and check seat, status and revision.

The lock only puts one process's requests in order. What keeps a move from being played twice is
that a save names the revision that it replaces.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from weakref import WeakValueDictionary

from bot.errors import NoSuchGame, NotSeated, Refusal, Stale
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.terms import Seats
from bot.model.view import GameFacts, Role
from bot.storage import games, spectators
from bot.storage.database import Reader
from engine.message import _

_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class Needs(Enum):
    SEAT = auto()
    """The game must be open at the asker's revision, and they must be allowed to move in it."""
    PLAYER = auto()
    """It is as for `SEAT`, but only the game's own player may act."""
    OPEN = auto()
    """It must be the asker's own open game. The act does not depend on the position."""
    OWNER = auto()
    """It must be the asker's own game, in any state."""
    SIGHT = auto()
    """The asker must only be allowed to see it."""


@asynccontextmanager
async def acting(
    reader: Reader, request: Request, ref: GameRef, needs: Needs
) -> AsyncIterator[Game]:
    """Yield the stored game, for the block to change and commit. Do nothing slow in the block."""
    lock = _locks.setdefault(ref.id, asyncio.Lock())
    if lock.locked():
        await admit(reader, request, ref, needs)  # Whoever will be refused does not wait for it.
    async with lock:
        yield await admit(reader, request, ref, needs)


async def admit(reader: Reader, request: Request, ref: GameRef, needs: Needs) -> Game:
    """Make the checks without the lock, for reading, and for a search before acting."""
    game = await load(reader, ref.id)
    if not may_see(game, request):
        raise Refusal(_("That is someone else's table. `/solitaire new` deals you one."))
    if request.live and not game.allows_live:
        raise Refusal(_("Everyone plays this deal with the buttons, so that times compare fairly."))
    if request.user_id != game.player_id:
        seated = needs is Needs.SEAT and await may_move(reader, game, request)
        if not (seated or needs is Needs.SIGHT):
            raise NotSeated
    if needs in (Needs.SEAT, Needs.PLAYER, Needs.OPEN) and not game.is_open:
        raise Stale
    if needs in (Needs.SEAT, Needs.PLAYER) and ref.revision != game.revision:
        raise Stale
    return game


async def load(reader: Reader, game_id: int) -> Game:
    if game := await games.load(reader, game_id):
        return game
    raise NoSuchGame


async def may_move(reader: Reader, game: Game, request: Request) -> bool:
    crew = await spectators.crew_of(reader, game.id) if game.seats is Seats.INVITED else []
    return game.role_of(request.user_id, crew) is not Role.WATCHER


def may_see(game: GameFacts, request: Request) -> bool:
    """A finished public game belongs to its server, since its replay can be posted anywhere."""
    if request.user_id == game.player_id:
        return True
    # A click proves that its message was in sight. A page proves only where its owner was.
    if game.private or (request.live and game.is_open and game.shown_in != request.guild_id):
        return False
    in_its_server = request.guild_id is not None and request.guild_id == game.guild_id
    return request.channel_id == game.channel_id or (in_its_server and not game.is_open)
