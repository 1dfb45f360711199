"""The daily deal: one for each server and UTC day, and one attempt for each member."""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.clock import DAY, MINUTE, new_id
from bot.model.contests import Daily, DayBoard
from bot.model.counting import Streak
from bot.model.game import Game
from bot.model.request import Request
from bot.model.terms import Kind
from bot.services.deal_pool import DealPool
from bot.services.lifecycle import fresh_game, store_new_game
from bot.storage import dailies, games, names, servers
from bot.storage.database import Database, Reader
from engine.message import _
from engine.rules import Rules

POST_CLAIM = MINUTE // 2
"""How long one process has to post a podium before another attempt may be made."""


class PodiumPost(NamedTuple):
    board: DayBoard
    channel_id: int
    is_retry: bool


class Dailies:
    def __init__(self, database: Database, pool: DealPool) -> None:
        self._database = database
        self._pool = pool

    async def attempt(self, request: Request) -> Game:
        """The member's game for today: begun now, or as they left it."""
        daily = await self._today(request)
        game = replace(
            fresh_game(request, daily.rules, daily.deal),
            kind=Kind.DAILY,
            contest_id=daily.id,
            sealed_until=daily.ends_at,
            private=True,
        )
        digest = sha256(daily.deal.deck + str(request.user_id).encode()).hexdigest()
        async with self._database.transaction() as transaction:
            if await dailies.claim_try(transaction, daily, digest):
                await names.remember(transaction, request)
                return await store_new_game(transaction, game, daily.deal)
        if earlier := await games.contest_game(self._database, daily.id, request.user_id):
            return earlier
        raise Refusal(
            _("You have had your try at today's deal. There's a new one at midnight UTC.")
        )

    async def board(self, request: Request, day: int) -> DayBoard:
        daily = await dailies.load(self._database, _guild_of(request), day)
        if daily is None:
            raise Refusal(_("Nobody has opened that day's deal. `/solitaire daily` deals today's."))
        return await self._board(daily)

    async def streak(self, request: Request, player_id: int) -> Streak:
        return await streak_of(self._database, request, player_id)

    async def configure(self, guild_id: int, rules: Rules, channel_id: int | None) -> None:
        async with self._database.transaction() as transaction:
            await servers.set_daily(transaction, guild_id, rules, channel_id)

    async def close_days(self, now: int) -> list[Daily]:
        """Forget who tried past deals, and return those whose podium may be due."""
        if unposted := await dailies.unposted(self._database, now // DAY):
            async with self._database.transaction() as transaction:
                await dailies.forget_tries(transaction, now // DAY)
        return unposted

    async def claim_post(self, daily: Daily, now: int) -> PodiumPost | None:
        """What to post, unless there is nothing to, or another process is posting it."""
        channel_id = (await servers.load(self._database, daily.guild_id)).daily_channel_id
        board = await self._board(daily)
        if channel_id is None or not board.games or now >= daily.ends_at + DAY:
            await self.mark_posted(daily)
            return None
        async with self._database.transaction() as transaction:
            last = await dailies.claim_post(transaction, daily.id, now, now + POST_CLAIM)
        return None if last is None else PodiumPost(board, channel_id, is_retry=last > 0)

    async def mark_posted(self, daily: Daily) -> None:
        async with self._database.transaction() as transaction:
            await dailies.mark_posted(transaction, daily.id)

    async def _board(self, daily: Daily) -> DayBoard:
        played = await games.contest_games(self._database, daily.id)
        return DayBoard(daily, [game for game in played if game.result.is_placed])

    async def _today(self, request: Request) -> Daily:
        guild_id, day = _guild_of(request), request.at // DAY
        while (daily := await dailies.load(self._database, guild_id, day)) is None:
            rules = (await servers.load(self._database, guild_id)).daily_rules
            first = Daily(new_id(request.at), guild_id, day, rules, await self._pool.demand(rules))
            async with self._database.transaction() as transaction:
                await dailies.insert_if_first(transaction, first)
        return daily


async def streak_of(reader: Reader, request: Request, player_id: int) -> Streak:
    """Days in a row with this server's daily won. Today breaks no streak until it is over."""
    runs: dict[int, int] = {}
    for day in sorted(await dailies.days_won(reader, request.guild_id, player_id)):
        runs[day] = runs.get(day - 1, 0) + 1
    today = request.at // DAY
    return Streak(runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0))


def _guild_of(request: Request) -> int:
    if request.guild_id is None:
        raise Refusal(_("The daily deal belongs to a server. Ask for it in one."))
    return request.guild_id
