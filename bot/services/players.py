"""This service looks after a player's own games and preferences."""

from bot.model.game import Game
from bot.model.preferences import Preference
from bot.model.request import GameRef, Request
from bot.services import gate
from bot.services.gate import Needs
from bot.services.tables import Tables
from bot.storage import games, players
from bot.storage.database import Database
from engine.games import find_rules
from engine.variant import Variant


class Players:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database, self._tables = database, tables

    async def own_game(self, game: GameRef, request: Request) -> Game:
        return await gate.admit(self._database, request, game, Needs.OWNER)

    async def open_games(self, player_id: int) -> list[Game]:
        """The one played last comes first. Untouched games follow the rest, and then dead ends."""
        open_games = await games.open_games(self._database, player_id)
        stuck = {g.id for g in open_games if await self._tables.is_stuck(g.rules, g.seen)}
        return sorted(open_games, key=lambda game: (game.id in stuck, not game.moves))

    async def finished_games(self, player_id: int) -> list[Game]:
        return await games.finished_games(self._database, player_id)

    async def last_variant(self, player_id: int) -> Variant:
        return await games.last_variant(self._database, player_id) or find_rules()

    async def settings(self, player_id: int) -> Preference:
        return await players.settings_of(self._database, player_id)

    async def set_settings(self, player_id: int, settings: Preference) -> None:
        await self.switch(player_id, on=settings, off=~settings)

    async def switch(self, player_id: int, *, on: Preference, off: Preference) -> Preference:
        """Change only these, so that an old menu cannot undo a newer choice."""
        async with self._database.transaction() as transaction:
            before = await players.settings_of(transaction, player_id)
            if (after := (before | on) & ~off) != before:
                await players.set_settings(transaction, player_id, after)
        return after
