"""This service deals each day, and begins members' attempts at it."""

import asyncio
from dataclasses import replace
from functools import partial
from hashlib import sha256

from bot.contests.daily import league, post, store
from bot.contests.daily.model import (
    DAILY,
    Daily,
    DailyExtra,
    DayView,
    Habit,
    guild_of,
    has_second_wind,
)
from bot.contests.daily.rota import ROTA
from bot.contests.daily.story import Beat, story_of
from bot.contests.puzzle.service import Puzzles
from bot.errors import Refusal
from bot.model.clock import DAY, HOUR, first_id, new_id, weekday_of
from bot.model.counting import in_order
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.terms import Practice
from bot.model.view import TableView
from bot.services import gate
from bot.services.coach import Coach
from bot.services.contest import Contest
from bot.services.deal_pool import DealPool
from bot.services.gate import Needs
from bot.services.lifecycle import fresh_game, store_new_game, with_arrival
from bot.services.limits import Allowance
from bot.services.tables import Tables
from bot.storage import games, history, results, servers
from bot.storage.database import Database
from engine.message import _

DAYS_BACK = 60
"""A daily can be this old, and still be played."""
FEWEST_IN_STOCK, MOST_IN_STOCK = 2, 200


class Dailies(Contest):
    kinds = (DAILY,)

    def __init__(
        self, database: Database, pool: DealPool, puzzles: Puzzles, tables: Tables, coach: Coach
    ) -> None:
        super().__init__(database)
        self._pool, self._puzzles, self._tables, self._coach = pool, puzzles, tables, coach
        self._dealing: dict[tuple[int, int], asyncio.Task[None]] = {}
        self._past_days = Allowance(30, HOUR, _("new games"))

    async def dress(self, table: TableView, game: Game) -> TableView:
        if not game.is_open:
            return table
        wins = await results.wins_in(self._database, game.contest_id or 0)
        leader = next((win for win in in_order(wins) if win.is_clean_win), None)
        return table._replace(extra=DailyExtra(leader))

    async def today(self, request: Request) -> int:
        return (await servers.timetable_of(self._database, guild_of(request))).day_at(request.at)

    async def attempt(self, request: Request) -> Game:
        """Return the member's game for today: begun now, or as they left it."""
        return await self._attempt(request, await self.today(request), None)

    async def past_attempt(self, request: Request, day: int) -> Game:
        """Return practice at an earlier day's deal, or the member's own game of that day."""
        if not 0 < await self.today(request) - day <= DAYS_BACK:
            raise Refusal(_("Only the last {count} days' deals can be played.", count=DAYS_BACK))
        self._past_days.spend(request)
        return await self._attempt(request, day, Practice.CHOSEN_DEAL)

    async def day_of(self, request: Request, daily_id: int) -> int:
        if day := await store.day_of(self._database, guild_of(request), daily_id):
            return day
        raise Refusal(_("That daily belongs to another server. Ask for it there."))

    async def board(self, guild_id: int, day: int, now: int) -> DayView:
        return await store.board_of(self._database, guild_id, day, now)

    async def habit(self, request: Request) -> Habit:
        return await store.habit_of(self._database, guild_of(request), request.user_id, request.at)

    async def puzzle(self, request: Request) -> Game:
        """Return an attempt at the one puzzle that the whole server has today."""
        database, guild_id, today = self._database, guild_of(request), await self.today(request)
        while not (puzzle_id := await store.puzzle_of(database, guild_id, today)):
            pick = partial(store.pick_puzzle, guild_id=guild_id)
            picked, _puzzle = await self._puzzles.library.take(pick)
            async with database.transaction() as transaction:
                await servers.ensure(transaction, guild_id)
                await store.set_puzzle(transaction, guild_id, today, picked)
                await post.note_play(transaction, guild_id, today)
        return await self._puzzles.attempt(request, puzzle_id)

    async def second_wind(self, game: GameRef, request: Request) -> Game:
        """The result is aided from then on. The coach does the search, and gives no advice."""
        asked = await gate.admit(self._database, request, game, Needs.PLAYER)
        if not has_second_wind(await self._tables.view(asked, request.at)):
            raise Refusal(_("A second wind is for a dead end in today's deal."))
        return await self._coach.take_back(asked, request, coaching=False)

    async def replay_of(self, request: Request, day: int, player_id: int) -> Game:
        """Return a player's finished game of that day, if the asker may watch it."""
        database = self._database
        daily = await store.load(database, guild_of(request), day)
        own = await games.contest_game(database, daily.id, request.user_id) if daily else None
        if daily is None or own is None or own.is_open:
            raise Refusal(_("Finish your own try at that deal first. Then you can watch others'."))
        game = await games.contest_game(database, daily.id, player_id)
        if game is None or game.is_open or not game.is_placed:
            raise Refusal(_("That result is no longer on the board."))
        # The seal is for those who may still play the deal, and the asker no longer can.
        return replace(game, sealed_until=0)

    async def story(self, game: Game) -> list[Beat]:
        """Tell how a game went, as far as the result that stands on the board."""
        start = (await history.deal_of(self._database, game)).start(game.rules)
        clicks = await history.timeline_of(self._database, game.id)
        return story_of(game, start, ((click.line, click.moves) for click in clicks))

    async def stock_ahead(self, now: int) -> None:
        """Reserve the rota's deals for each date that is today somewhere, or soon will be."""
        servers_playing = await store.count_since(self._database, first_id(now - DAY))
        depth = min(max(servers_playing, FEWEST_IN_STOCK), MOST_IN_STOCK)
        self._pool.reserve({ROTA[weekday_of(now // DAY + ahead)]: depth for ahead in (0, 1, -1)})

    async def note_running(self, since: int, until: int) -> None:
        await store.note_uptime(self._database, since, until)

    async def own_game(self, request: Request, day: int) -> Game:
        daily = await store.load(self._database, guild_of(request), day)
        if daily and (game := await games.contest_game(self._database, daily.id, request.user_id)):
            return game
        raise Refusal(
            _("You didn't play that deal. `/solitaire daily board:True` has it, for practice.")
        )

    async def forget_tries(self, now: int) -> None:
        """Who has begun a deal is kept only until its day ends."""
        await store.forget_tries(self._database, now)

    async def _attempt(self, request: Request, day: int, practice: Practice | None) -> Game:
        guild_id, user_id = guild_of(request), request.user_id
        daily, request = await with_arrival(self._dealt(guild_id, day, request.at), request)
        if earlier := await games.contest_game(self._database, daily.id, user_id):
            return earlier
        game = fresh_game(request, daily.rules, daily.deal, DAILY, daily.id)
        game = replace(game, plays=0 if daily.by_plays else None)
        digest = sha256(daily.deal.deck + str(user_id).encode()).hexdigest()
        async with self._database.transaction() as transaction:
            timetable = await servers.timetable_of(transaction, guild_id)
            game = replace(game, sealed_until=timetable.end_of(day), practice=practice)
            if await store.claim_try(transaction, daily, digest, game.sealed_until):
                await post.note_play(transaction, guild_id, timetable.day_at(request.at))
                if not practice:
                    await league.open_week(transaction, game.id, guild_id, day, timetable)
                return await store_new_game(transaction, request, game, daily.deal)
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
        order = (await store.setup_of(self._database, guild_id)).order_for(day)
        deal = await self._pool.demand(order, in_plays=True)
        async with self._database.transaction() as transaction:
            daily = Daily(new_id(now), guild_id, day, order.rules, deal)
            await store.insert_if_first(transaction, daily)
            if not order.level:  # Its post could name no grade until now.
                await post.outdate_latest(transaction, guild_id)
