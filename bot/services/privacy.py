"""Data is erased here: a member's on request, a server's after removal, and what expires."""

from collections.abc import Callable
from contextlib import suppress

from bot.errors import NoSuchGame, UnreadableGame
from bot.model.clock import DAY
from bot.model.server import GRACE_DAYS
from bot.storage import games, history, passes, personal_data, servers, spectators
from bot.storage.database import Database

ABANDONED_AFTER = 30 * DAY
_FOLDS_A_ROUND = 500


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def erase(self, user_id: int) -> None:
        await personal_data.ask_for_erasure(self._database, user_id)
        await self._finish_erasure(user_id)

    async def finish_erasures(self) -> None:
        for user_id in await personal_data.unfinished_erasures(self._database):
            await self._finish_erasure(user_id)

    async def _finish_erasure(self, user_id: int) -> None:
        has_more = True
        while has_more:
            async with self._database.transaction() as transaction:
                has_more = await personal_data.erase_some(transaction, user_id)
        await self._database.scrub()

    async def clear_away(self, present: set[int], serves: Callable[[int], bool], now: int) -> None:
        """Lists of servers are compared, so that a removal while the bot was down is seen too."""
        await passes.drop_expired(self._database, now)
        known = set(filter(serves, await servers.joined(self._database)))
        if known != present:
            async with self._database.transaction() as transaction:
                await servers.set_membership(transaction, present - known, removed_at=None)
                await servers.set_membership(transaction, known - present, removed_at=now)
        for guild_id in await servers.removed_before(self._database, now - GRACE_DAYS * DAY):
            await personal_data.erase_server(self._database, guild_id)
            await self._database.scrub()

    async def fold_abandoned(self, now: int) -> None:
        """They then take no more room than finished games, and can still be resumed."""
        for game_id in await games.abandoned(self._database, now - ABANDONED_AFTER, _FOLDS_A_ROUND):
            with suppress(UnreadableGame, NoSuchGame):
                async with self._database.transaction() as transaction:
                    await games.hold(transaction, game_id)
                    await history.fold(transaction, game_id)
                    await spectators.drop_votes(transaction, game_id)
