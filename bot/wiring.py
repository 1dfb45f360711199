"""The core's services and the contests are joined around one database, for the front ends."""

import asyncio

from bot.contests.challenge.service import Challenges
from bot.contests.crowd.service import Crowds
from bot.contests.daily.league import League
from bot.contests.daily.post import DayPosts
from bot.contests.daily.reminders import Reminders
from bot.contests.daily.service import Dailies
from bot.contests.daily.setup import DailySetups
from bot.contests.duel.service import Duels
from bot.contests.lesson.service import Lessons
from bot.contests.puzzle.service import Puzzles
from bot.contests.race.service import Races
from bot.services.coach import Coach
from bot.services.contest import Contests
from bot.services.deal_pool import DealPool
from bot.services.dealer import Dealer
from bot.services.download import Downloads
from bot.services.leaderboards import Leaderboards
from bot.services.limits import Limits
from bot.services.live import Live
from bot.services.moderation import Moderation
from bot.services.play import Play
from bot.services.players import Players
from bot.services.privacy import Privacy
from bot.services.reviews import Reviews
from bot.services.servers import Servers
from bot.services.spectators import Spectators
from bot.services.tables import Tables
from bot.storage.database import Database
from bot.storage.posts import PostLedger
from bot.storage.table_posts import TableLedger
from bot.workers.pool import Priority, Workers
from bot.workers.renderer import Renderer


class Services:
    def __init__(self, database: Database, *, has_live_table: bool = False) -> None:
        contests = Contests(database)
        self._hinters = Workers(slots=2, queue=30, priority=Priority.QUICK)
        self.feed = database.feed
        self.limits = limits = Limits()
        self.workers = Workers(slots=2, queue=6)
        self.renderer = Renderer()
        self.posts = PostLedger(database)
        self.table_posts = TableLedger(database)
        self.servers = Servers(database)
        self.deal_pool = pool = DealPool(database, self.workers, contests)
        self.coach = Coach(database, self.workers, limits)
        self.tables = Tables(
            database, self.renderer, contests, self.servers, has_live_table=has_live_table
        )
        self.play = Play(database, self._hinters, contests, self.tables, self.coach)
        self.dealer = Dealer(database, limits, self.renderer, pool, self.play)
        self.players = Players(database, self.tables)
        self.reviews = Reviews(database, self.workers, limits)
        self.spectators = Spectators(database)
        self.leaderboards = Leaderboards(database)
        self.moderation = Moderation(database)
        self.live = Live(database, self.dealer, contests)
        self.privacy = Privacy(database)
        self.downloads = Downloads(database, limits)

        self.challenges = contests.add(Challenges(database, self.dealer, limits))
        self.races = contests.add(Races(database, pool, self.workers, limits))
        self.duels = contests.add(Duels(database, pool, self.workers, limits))
        self.crowds = contests.add(Crowds(database, pool, limits, self.tables, self.servers))
        self.puzzles = contests.add(Puzzles(database, self._hinters, limits))
        self.dailies = contests.add(Dailies(database, pool, self.puzzles, self.tables, self.coach))
        self.lessons = contests.add(Lessons(database, self.workers, limits, self.coach))
        self.daily_setup = DailySetups(database)
        self.league = League(database)
        self.day_posts = DayPosts(database, self.league)
        self.reminders = Reminders(database)

    async def close(self) -> None:
        parts = (self._hinters, self.workers, self.deal_pool, self.renderer)
        await asyncio.gather(*(part.close() for part in parts))
