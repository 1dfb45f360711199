"""The daily deal: one for each server and UTC day, and one attempt for each member."""

import asyncio
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from bot.errors import Refusal
from bot.model import kinds
from bot.model.clock import DAY, new_id
from bot.model.contests import Daily, DayBoard
from bot.model.counting import Streak, daily_streak
from bot.model.game import Game
from bot.model.league import monday_of
from bot.model.request import Request
from bot.services.deal_pool import DealPool
from bot.services.lifecycle import fresh_game, store_new_game, waiting
from bot.services.posts import POST_CLAIM
from bot.storage import dailies, games, leagues, names, servers
from bot.storage.database import Database, Reader
from engine.message import _
from engine.rules import Rules


class PodiumPost(NamedTuple):
    board: DayBoard
    channel_id: int
    is_retry: bool


class Dailies:
    def __init__(self, database: Database, pool: DealPool) -> None:
        self._database = database
        self._pool = pool
        self._dealing: dict[tuple[int, int], asyncio.Task[None]] = {}

    async def attempt(self, request: Request) -> Game:
        """The member's game for today: begun now, or as they left it."""
        daily, request = await waiting(self._today(request), request)
        game = fresh_game(request, daily.rules, daily.deal, kinds.DAILY, daily.id)
        game = replace(game, sealed_until=daily.ends_at)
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
        return await self.board_in(_guild_of(request), day)

    async def board_in(self, guild_id: int, day: int) -> DayBoard:
        daily = await dailies.load(self._database, guild_id, day)
        if daily is None:
            raise Refusal(_("Nobody has opened that day's deal. `/solitaire daily` deals today's."))
        return await self._board(daily)

    async def streak(self, request: Request, player_id: int) -> Streak:
        return await streak_of(self._database, request, player_id)

    async def configure(self, guild_id: int, rules: Rules, channel_id: int | None) -> None:
        async with self._database.transaction() as transaction:
            await servers.set_daily(transaction, guild_id, rules, channel_id)

    async def close_days(self, now: int) -> list[Daily]:
        """Enter past days in the league and forget who tried them. Their podiums may be due."""
        if unposted := await dailies.unposted(self._database, now // DAY):
            async with self._database.transaction() as transaction:
                await dailies.forget_tries(transaction, now // DAY)
                for daily in unposted:
                    monday = monday_of(daily.day)
                    await leagues.open_week(transaction, new_id(now), daily.guild_id, monday)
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
        placed = [game for game in played if game.result.is_placed]
        named = await names.of(self._database, daily.guild_id, [g.player_id for g in placed])
        return DayBoard(daily, placed, named)

    async def _today(self, request: Request) -> Daily:
        """Members who open the day together wait for one deal between them."""
        key = guild_id, day = _guild_of(request), request.at // DAY
        while (daily := await dailies.load(self._database, guild_id, day)) is None:
            if key not in self._dealing:
                self._dealing[key] = asyncio.create_task(self._deal(guild_id, request.at))
                self._dealing[key].add_done_callback(lambda _task: self._dealing.pop(key))
            await asyncio.shield(self._dealing[key])
        return daily

    async def _deal(self, guild_id: int, now: int) -> None:
        day = now // DAY
        if await dailies.load(self._database, guild_id, day):
            return  # It was dealt while the asker was being told that it had not been.
        rules = (await servers.load(self._database, guild_id)).daily_rules_on(day)
        first = Daily(new_id(now), guild_id, day, rules, await self._pool.demand(rules))
        async with self._database.transaction() as transaction:
            await dailies.insert_if_first(transaction, first)


async def streak_of(reader: Reader, request: Request, player_id: int) -> Streak:
    won = await dailies.days_won(reader, request.guild_id, player_id)
    return daily_streak(won, request.at // DAY)


def _guild_of(request: Request) -> int:
    if request.guild_id is None:
        raise Refusal(_("The daily deal belongs to a server. Ask for it in one."))
    return request.guild_id
