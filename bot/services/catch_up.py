"""Which public games are ahead of their messages, as they are after a kill or an outage."""

from collections.abc import Mapping

from bot.model.game import Game
from bot.model.terms import Status
from bot.storage import games
from bot.storage.database import Database


class CatchUp:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def ahead_of_chat(self) -> dict[int, int]:
        """The games' ids, each with its server's or 0."""
        return await games.ahead_of_chat(self._database)

    async def note_shown(self, revisions: Mapping[int, int]) -> None:
        async with self._database.transaction() as transaction:
            await games.note_shown(transaction, revisions)

    async def lacks_its_message(self, game: Game) -> bool:
        """A table that gave its message to the next game has had one, and lacks nothing."""
        if game.private or game.message_id or game.status is Status.GIVEN_UP:
            return False
        return await games.never_shown(self._database, game.id)
