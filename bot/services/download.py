"""A member's download is JSON lines, a player's and then each game's, made a piece at a time."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import TypeAlias

import orjson

from bot.errors import Refusal, UnreadableGame
from bot.model.request import Request
from bot.services.limits import Limits
from bot.storage import games, history, members, pars, personal_data, strikes
from bot.storage.database import Database, Fields
from engine.message import _
from engine.moves import format_line
from engine.records import Record

PLAIN_LIMIT = 4 * 2**20
"""A larger download is compressed."""
_AT_ONCE = 2
"""Each holds one file in memory while it is made and sent."""
_NAME = "solitaire-data"

Deliver: TypeAlias = Callable[[bytes, str, bool], Awaitable[None]]
"""It is given each file, the file's name, and whether another follows."""


class Downloads:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self._limits = database, limits
        self._under_way: set[int] = set()
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def send(self, request: Request, file_limit: int, deliver: Deliver) -> None:
        """A download that fails does not count against the member's allowance."""
        user_id = request.user_id
        if user_id in self._under_way:
            raise Refusal(_("Your download is on its way."))
        self._limits.exports.spend(request)
        self._under_way.add(user_id)
        try:
            async with self._slots:
                await _in_files(self._lines(request), file_limit, deliver)
        except Exception:
            self._limits.exports.refund(user_id)
            raise
        finally:
            self._under_way.remove(user_id)

    async def _lines(self, request: Request) -> AsyncIterator[Fields]:
        database, user_id = self._database, request.user_id
        settings = await members.preferences_of(database, user_id)
        yield {
            "user_id": user_id,
            "settings": [str(setting.name).lower() for setting in settings],
            "banned_in": await strikes.banned_in(database, user_id),
            **await personal_data.rows_of(database, user_id),
        }
        async for row in personal_data.games_of(database, user_id):
            with suppress(UnreadableGame):
                await self._explain(row, request.at)
            yield row

    async def _explain(self, row: Fields, now: int) -> None:
        """Add what makes a stored row easier to read, and a finished game's a record."""
        database = self._database
        if (game := await games.load(database, row["id"])) is None:
            return
        row |= {name: getattr(game, name) for name in ("private", "struck", "live")} | {
            "move_count": game.moves,
            "peak": game.peak._asdict(),
            "aids": game.aids._asdict() if game.aids else None,
        }
        clicks = await history.timeline_of(database, game.id)
        moves = tuple(move for click in clicks for move in click.line)
        row["presses"] = [{"moves": format_line(click.line), "at": click.at} for click in clicks]
        # The cards of a game that anyone is still playing would be a way to cheat.
        if game.is_open or game.is_sealed(now):
            row["moves"] = format_line(moves)
            return
        record = Record.of(game.rules, await history.deal_of(database, game), moves)
        row |= {"code": game.code, **record.fields()}
        if par := await pars.of(database, game):
            row |= {"par": par.moves, "grade": par.grade}


async def _in_files(lines: AsyncIterator[Fields], file_limit: int, deliver: Deliver) -> None:
    """Gzip files can be joined end to end, so each is built from pieces of a known size."""
    names = (f"{_NAME}-{number}.jsonl.gz" for number in count(2))
    name, file = f"{_NAME}.jsonl.gz", b""
    async for piece, is_last in _in_pieces(lines, min(PLAIN_LIMIT, file_limit)):
        if is_last and not file:
            await deliver(piece, f"{_NAME}.jsonl", False)
            return
        zipped = await asyncio.to_thread(gzip.compress, piece, 6)
        if file and len(file) + len(zipped) > file_limit:
            await deliver(file, name, True)
            name, file = next(names), b""
        file += zipped
    await deliver(file, name, False)


async def _in_pieces(lines: AsyncIterator[Fields], limit: int) -> AsyncIterator[tuple[bytes, bool]]:
    piece = bytearray()
    async for fields in lines:
        line = orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)
        if piece and len(piece) + len(line) > limit:
            yield bytes(piece), False
            piece.clear()
        piece += line
    yield bytes(piece), True
