"""A player's own things: their games, and their settings."""

from bot.game import Game, Setting
from bot.storage import games, players
from bot.storage.database import Database


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open_games(self, player_id: int) -> list[Game]:
        return await games.open_games(self._database, player_id)

    async def finished_games(self, player_id: int) -> list[Game]:
        return await games.finished_games(self._database, player_id)

    async def settings(self, player_id: int) -> Setting:
        return await players.settings_of(self._database, player_id)

    async def set_settings(self, player_id: int, settings: Setting) -> None:
        async with self._database.transaction() as transaction:
            await players.set_settings(transaction, player_id, settings)
