"""The core that a front end drives: the services, wired together around one database."""

import asyncio
from functools import partial

from bot.services.catch_up import CatchUp
from bot.services.challenges import Challenges
from bot.services.coach import Coach
from bot.services.coop import CoOp
from bot.services.crowds import Crowds
from bot.services.daily import Dailies
from bot.services.daily_replays import DailyReplays
from bot.services.day_posts import DayPosts
from bot.services.deal_pool import DealPool
from bot.services.dealer import Dealer
from bot.services.duels import Duels
from bot.services.hints import Hints
from bot.services.leaderboards import Leaderboards
from bot.services.league import League
from bot.services.limits import Limits
from bot.services.live import Live
from bot.services.moderation import Moderation
from bot.services.play import Play
from bot.services.players import Players
from bot.services.posts import Posts
from bot.services.privacy import Privacy
from bot.services.puzzle_turn import turn_for
from bot.services.puzzles import Puzzles
from bot.services.race_films import RaceFilms
from bot.services.races import Races
from bot.services.reminders import Reminders
from bot.services.reviews import Reviews
from bot.services.servers import Servers
from bot.services.spectators import Spectators
from bot.services.stats import Stats
from bot.services.tables import Tables
from bot.storage.database import Database
from bot.workers.pool import Priority, Workers
from bot.workers.renderer import Renderer


class Services:
    def __init__(self, database: Database, *, has_live_table: bool = False) -> None:
        self._database = database
        self._hinters = Workers(slots=2, queue=30, priority=Priority.QUICK)
        self.feed = database.feed
        self.limits = Limits()
        self.workers = Workers(slots=2, queue=6)
        self.renderer = Renderer()
        self.deal_pool = DealPool(database, self.workers)
        self.dealer = Dealer(database, self.limits, self.renderer, self.deal_pool)
        self.coach = Coach(database, self.workers, self.limits)
        self.play = Play(database, self.coach.follow, partial(turn_for, self._hinters))
        self.tables = Tables(database, self.renderer, has_live_table=has_live_table)
        self.catch_up = CatchUp(database)
        self.hints = Hints(database, self._hinters, self.coach, self.tables)
        self.players = Players(database)
        self.reviews = Reviews(database, self.workers, self.limits)
        self.crowds = Crowds(database, self.deal_pool, self.limits, self.renderer)
        self.spectators = Spectators(database, self.crowds)
        self.coop = CoOp(database)
        self.leaderboards = Leaderboards(database)
        self.league = League(database)
        self.stats = Stats(database, self.league)
        self.servers = Servers(database)
        self.moderation = Moderation(database)
        self.dailies = Dailies(database, self.deal_pool)
        self.races = Races(database, self.deal_pool, self.limits)
        self.puzzles = Puzzles(database, self.deal_pool.puzzles, self.limits)
        self.live = Live(database, self.dealer, self.puzzles)
        self.duels = Duels(database, self.deal_pool)
        self.race_films = RaceFilms(database, self.workers)
        self.challenges = Challenges(database, self.dealer, self.limits)
        self.posts = Posts(database)
        self.day_posts = DayPosts(database, self.league)
        self.reminders = Reminders(database)
        self.daily_replays = DailyReplays(database, self.reviews)
        self.privacy = Privacy(database, self.limits)

    async def close(self) -> None:
        parts = (self._hinters, self.workers, self.deal_pool, self.renderer)
        await asyncio.gather(*(part.close() for part in parts))
