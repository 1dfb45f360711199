"""Dealing a day, playing it, and moving a server's days to another zone."""

import asyncio
from dataclasses import replace
from functools import partial
from hashlib import sha256

from bot.contests.daily import store
from bot.contests.daily.league import store as leagues
from bot.contests.daily.model import DAILY, Daily, DayView, Habit
from bot.contests.daily.post import store as day_posts
from bot.contests.daily.reminders import store as reminders
from bot.contests.daily.story import Beat, story_of
from bot.contests.puzzle.service import Puzzles
from bot.errors import Refusal
from bot.model.clock import HOUR, new_id, sunday_of
from bot.model.counting import Placings, in_order
from bot.model.game import Game
from bot.model.request import Request
from bot.model.terms import Practice, Status
from bot.services.contest import Contest
from bot.services.deal_pool import DealPool
from bot.services.lifecycle import fresh_game, store_new_game, waiting
from bot.services.limits import Allowance
from bot.storage import games, history, names, results, servers
from bot.storage.database import Database, Reader, Transaction
from engine.message import _

DAYS_BACK = 60
"""How old a daily can be, and still be played."""


class Dailies(Contest):
    kinds = (DAILY,)

    def __init__(self, database: Database, pool: DealPool, puzzles: Puzzles) -> None:
        super().__init__(database)
        self._pool, self._puzzles = pool, puzzles
        self._dealing: dict[tuple[int, int], asyncio.Task[None]] = {}
        self._past_days = Allowance(30, HOUR, _("new games"))

    async def today(self, request: Request) -> int:
        return (await servers.timetable_of(self._database, guild_of(request))).day_at(request.at)

    async def attempt(self, request: Request) -> Game:
        """The member's game for today: begun now, or as they left it."""
        return await self._attempt(request, await self.today(request), None)

    async def past_attempt(self, request: Request, day: int) -> Game:
        """Practice at an earlier day's deal, or the member's own game of that day."""
        if not 0 < await self.today(request) - day <= DAYS_BACK:
            raise Refusal(_("Only the last {count} days' deals can be played.", count=DAYS_BACK))
        self._past_days.spend(request.user_id, request.at)
        return await self._attempt(request, day, Practice.CHOSEN_DEAL)

    async def day_of(self, request: Request, daily_id: int) -> int:
        if day := await store.day_of(self._database, guild_of(request), daily_id):
            return day
        raise Refusal(_("That daily belongs to another server. Ask for it there."))

    async def board(self, guild_id: int, day: int, now: int) -> DayView:
        return await board_of(self._database, guild_id, day, now)

    async def habit(self, request: Request) -> Habit:
        return await habit_of(self._database, guild_of(request), request.user_id, request.at)

    async def puzzle(self, request: Request) -> Game:
        """Return an attempt at the one puzzle that the whole server has today."""
        database, guild_id, today = self._database, guild_of(request), await self.today(request)
        while (puzzle_id := await store.puzzle_of(database, guild_id, today)) is None:
            pick = partial(store.pick_puzzle, database, guild_id)
            picked, _puzzle = await self._puzzles.library.take_picked(pick)
            async with database.transaction() as transaction:
                await servers.ensure(transaction, guild_id)
                await store.set_puzzle(transaction, guild_id, today, picked)
                await day_posts.note_play(transaction, guild_id, today)
        return await self._puzzles.attempt(request, puzzle_id)

    async def follow_setup(self, transaction: Transaction, guild_id: int) -> None:
        await day_posts.start_afresh(transaction, guild_id)  # An admin's visit ends a pause.
        await day_posts.outdate_latest(transaction, guild_id)

    async def set_zone(self, guild_id: int, zone: str, now: int) -> None:
        """Where a streak could still be running, today ends as members were told that it would."""
        async with self._database.transaction() as transaction:
            server = await servers.lock(transaction, guild_id)
            since = server.timetable.day_at(now) - 2
            # Nor may a move west reopen the Sunday of a league that has ended.
            ended = await leagues.last_ended(transaction, guild_id, now)
            in_use = ended is not None and sunday_of(ended) >= since
            in_use |= await day_posts.is_in_use(transaction, guild_id, since)
            timetable = server.timetable.moved_to(zone, now, keep_today=in_use)
            await servers.save_setup(transaction, guild_id, server._replace(timetable=timetable))
            if not in_use:
                await day_posts.start_afresh(transaction, guild_id)
            await leagues.reschedule(transaction, guild_id, timetable)
            await reminders.reschedule(transaction, guild_id, timetable, now)

    async def story(self, game: Game) -> list[Beat]:
        """Tell how a game went, as far as the result that stands on the board."""
        start = (await history.deal_of(self._database, game)).start(game.rules)
        clicks = await history.timeline_of(self._database, game.id)
        return story_of(game.result, start, ((click.line, click.moves) for click in clicks))

    async def forget_tries(self, now: int) -> None:
        """Who has begun a deal is kept only until its day ends."""
        if await store.has_old_tries(self._database, now):
            async with self._database.transaction() as transaction:
                await store.forget_tries(transaction, now)

    async def _attempt(self, request: Request, day: int, practice: Practice | None) -> Game:
        guild_id, user_id = guild_of(request), request.user_id
        daily, request = await waiting(self._dealt(guild_id, day, request.at), request)
        if earlier := await games.contest_game(self._database, daily.id, user_id):
            return earlier
        game = fresh_game(request, daily.rules, daily.deal, DAILY, daily.id)
        game = replace(game, plays=0 if daily.by_plays else None)
        digest = sha256(daily.deal.deck + str(user_id).encode()).hexdigest()
        async with self._database.transaction() as transaction:
            timetable = await servers.timetable_of(transaction, guild_id)
            game = replace(game, sealed_until=timetable.end_of(day), practice=practice)
            if await store.claim_try(transaction, daily, digest, game.sealed_until):
                await names.remember(transaction, request)
                await day_posts.note_play(transaction, guild_id, timetable.day_at(request.at))
                if not practice:
                    await leagues.open_week(transaction, game.id, guild_id, day, timetable)
                return await store_new_game(transaction, game, daily.deal)
        if begun_meanwhile := await games.contest_game(self._database, daily.id, user_id):
            return begun_meanwhile
        raise Refusal(_("You have had your try at that deal. There's a new one every day."))

    async def _dealt(self, guild_id: int, day: int, now: int) -> Daily:
        """Members who open the day together wait for one deal between them."""
        key = guild_id, day
        while (daily := await store.load(self._database, guild_id, day)) is None:
            if key not in self._dealing:
                self._dealing[key] = asyncio.create_task(self._deal(guild_id, day, now))
                self._dealing[key].add_done_callback(lambda _task: self._dealing.pop(key))
            await asyncio.shield(self._dealing[key])
        return daily

    async def _deal(self, guild_id: int, day: int, now: int) -> None:
        if await store.load(self._database, guild_id, day):
            return  # It was dealt while the asker was being told that it had not been.
        rules = (await servers.load(self._database, guild_id)).daily_rules_on(day)
        first = Daily(new_id(now), guild_id, day, rules, await self._pool.demand(rules))
        async with self._database.transaction() as transaction:
            await store.insert_if_first(transaction, first)


async def board_of(reader: Reader, guild_id: int, day: int, now: int) -> DayView:
    """A day that nobody has opened has no deal yet, and an empty board."""
    server, daily = await servers.load(reader, guild_id), await store.load(reader, guild_id, day)
    placed = in_order(await results.in_contest(reader, daily.id)) if daily else []
    placings = Placings(placed, await names.of(reader, guild_id, [r.player_id for r in placed]))
    rules = daily.rules if daily else server.daily_rules_on(day)
    ends_at = server.timetable.end_of(day)
    return DayView(day, rules, ends_at, now >= ends_at, placings)


async def habit_of(reader: Reader, guild_id: int, player_id: int, now: int) -> Habit:
    timetable = await servers.timetable_of(reader, guild_id)
    attempts = await store.attempts_of(reader, guild_id, player_id)
    played = [each for each in attempts if each.result.is_played]
    return Habit(
        timetable.day_at(now),
        played=frozenset(each.day for each in played),
        won=frozenset(each.day for each in played if each.result.is_clean_win),
        in_time=frozenset(
            day
            for day, started_at, result in played
            if not result.struck and (started_at or 0) < timetable.end_of(day + 1)
        ),
        ended=frozenset(each.day for each in attempts if each.result.status is not Status.OPEN),
        excused=timetable.shortened_days,
    )


def guild_of(request: Request) -> int:
    if request.guild_id is None:
        raise Refusal(_("The daily deal belongs to a server. Ask for it in one."))
    return request.guild_id
