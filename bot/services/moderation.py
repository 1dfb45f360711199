"""An admin looks at a server's games here, and corrects its boards.

The front end vouches that an admin of that server is asking.
"""

from collections.abc import AsyncIterator, Callable
from itertools import pairwise
from typing import TypeAlias

from bot.errors import Refusal
from bot.model.boards import Board, Champion, Measure, Period
from bot.model.game import Game
from bot.storage import games, history, members, servers, standings, strikes
from bot.storage.database import Database
from bot.storage.strikes import Strike
from engine.games import VARIANTS
from engine.message import _

Fits: TypeAlias = Callable[[Game], bool]
_SHORTLIST = 25


class Moderation:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def results_of(
        self, guild_id: int, player_id: int, now: int, fits: Fits, *, struck: bool
    ) -> list[Game]:
        results = games.results(self._database, guild_id, player_id, struck=struck)
        return await _shortlist(results, now, fits)

    async def finished_games(
        self, guild_id: int, player_id: int, now: int, fits: Fits
    ) -> list[Game]:
        return await _shortlist(games.finished_in(self._database, guild_id, player_id), now, fits)

    async def pace_of(self, game: Game) -> list[int]:
        """Return the milliseconds from each click that stands to the next, if they were timed."""
        timeline = await history.timeline_of(self._database, game.id)
        return [b.at - a.at for a, b in pairwise(timeline) if a.at and b.at]

    async def is_banned(self, guild_id: int, player_id: int) -> bool:
        return await strikes.is_banned(self._database, guild_id, player_id)

    async def has_all_struck(self, guild_id: int, player_id: int) -> bool:
        return await strikes.has_any(self._database, guild_id, player_id, Strike.WITH_ALL)

    async def note_left(self, guild_id: int, user_id: int, now: int) -> None:
        """Discord has said that they are no member of the server."""
        async with self._database.transaction() as transaction:
            await strikes.set_departed(transaction, guild_id, user_id, now, True)

    async def set_struck(self, game: Game, struck: bool) -> None:
        reason = Strike.SINGLE if struck else Strike.SINGLE | Strike.WITH_ALL
        async with self._database.transaction() as transaction:
            await strikes.mark_one(transaction, game.id, reason, struck)
            await standings.recount(transaction, game.guild_id or 0, game.player_id)

    async def set_all_struck(self, guild_id: int, player_id: int, struck: bool) -> int:
        """Return how many games changed. Undoing it leaves those that were struck one by one."""
        async with self._database.transaction() as transaction:
            return await strikes.mark_all(transaction, guild_id, player_id, Strike.WITH_ALL, struck)

    async def set_banned(self, guild_id: int, player_id: int, banned: bool) -> bool:
        """Keep a member's games, past and future, off every board. Say whether that is news."""
        async with self._database.transaction() as transaction:
            return await strikes.set_banned(transaction, guild_id, player_id, banned)

    async def end_season(self, guild_id: int, season: int) -> None:
        async with self._database.transaction() as transaction:
            if (await servers.change(transaction, guild_id, season=season + 1)).season != season:
                raise Refusal(_("Season {season} has ended already.", season=season))

    async def champions(self, guild_id: int, season: int) -> list[Champion]:
        """Return the fastest player of each game that anyone won."""
        found = []
        for rules in VARIANTS.values():
            board = Board(guild_id, season, rules, Measure.TIME, Period.ALL, 0)
            for best in await standings.page(self._database, board, 0, 1):
                named = await members.names_of(self._database, guild_id, [best.player_id])
                found.append(Champion(rules, best.player_id, best.score, named))
        return found


async def _shortlist(newest_first: AsyncIterator[Game], now: int, fits: Fits) -> list[Game]:
    """Return the newest, which shows that there is one, and the next few that fit.

    An admin may be playing a duel, so a result that is still secret is left out.
    """
    found: list[Game] = []
    async for game in newest_first:
        if not game.is_secret(now) and (not found or fits(game)):
            found.append(game)
        if len(found) > _SHORTLIST:
            break
    return found
