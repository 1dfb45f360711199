"""The services, wired together around one database."""

from bot.services.boards import Boards
from bot.services.coach import Coach
from bot.services.company import Company
from bot.services.daily import Dailies
from bot.services.dealer import Dealer
from bot.services.hindsight import Hindsight
from bot.services.limits import Limits
from bot.services.play import Play
from bot.services.pool import Pool
from bot.services.privacy import Privacy
from bot.services.races import Races
from bot.services.shelf import Shelf
from bot.services.studio import Studio
from bot.services.tables import Tables
from bot.services.workers import Workers
from bot.storage.database import Database


class Services:
    def __init__(self, database: Database) -> None:
        self.limits = Limits()
        self.workers = Workers(slots=2, queue=6)
        self.pool = Pool(database, self.workers)
        self.dealer = Dealer(database, self.limits)
        self.play = Play(database)
        self.studio = Studio()
        self.tables = Tables(database, self.studio)
        self.shelf = Shelf(database)
        self.coach = Coach(database, self.workers, self.limits)
        self.hindsight = Hindsight(database, self.workers, self.limits)
        self.company = Company(database)
        self.boards = Boards(database)
        self.dailies = Dailies(database, self.pool)
        self.races = Races(database, self.pool, self.limits)
        self.privacy = Privacy(database, self.limits)
