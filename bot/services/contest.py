"""The core puts these few questions to a contest, whose service answers them."""

from collections.abc import Iterator
from typing import ClassVar, TypeVar

from bot.model.game import Game
from bot.model.kinds import Kind
from bot.model.request import Request
from bot.model.view import TableView
from bot.services.turn import Turn
from bot.storage.database import Database
from bot.workers.pool import Workers

ContestT = TypeVar("ContestT", bound="Contest")


class Contest:
    """Each default is what an ordinary game does."""

    kinds: ClassVar[tuple[Kind, ...]] = ()
    """The core asks it about games of these kinds."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def turn(self, game: Game, request: Request) -> Turn:
        return Turn(self._database, game, request)

    async def dress(self, table: TableView, game: Game) -> TableView:
        """Add its `Extra` to a table, and change whatever else differs."""
        return table

    async def time_to_beat(self, game: Game) -> int | None:
        return None

    async def restock(self, workers: Workers) -> bool:
        """Do a little of its idle work. Return whether there was any."""
        return False


class Contests:
    def __init__(self, database: Database) -> None:
        self._ordinary = Contest(database)
        self._all: list[Contest] = []

    def __iter__(self) -> Iterator[Contest]:
        return iter(self._all)

    def add(self, contest: ContestT) -> ContestT:
        self._all.append(contest)
        return contest

    def of(self, game: Game) -> Contest:
        return next((each for each in self._all if game.kind in each.kinds), self._ordinary)
