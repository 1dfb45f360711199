"""An admin's corrections to a server's boards. The front end vouches that an admin is asking."""

from bot.errors import Refusal
from bot.model.game import Game
from bot.storage import games, servers, standings
from bot.storage.database import Database
from engine.message import _


class Moderation:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def results_of(self, guild_id: int, player_id: int, *, struck: bool) -> list[Game]:
        results = await games.results(self._database, guild_id, player_id)
        return [game for game in results if game.struck == struck]

    async def set_struck(self, game: Game, struck: bool) -> None:
        """Strike or restore a result, and work out the player's standings afresh."""
        guild_id, player_id = game.guild_id or 0, game.player_id
        async with self._database.transaction() as transaction:
            await games.set_struck(transaction, game.id, struck)
            results = reversed(await games.results(transaction, guild_id, player_id))
            await standings.clear(transaction, guild_id, player_id)
            await standings.enter(transaction, (result for result in results if result.ranked))

    async def end_season(self, guild_id: int, season: int) -> None:
        async with self._database.transaction() as transaction:
            if not await servers.end_season(transaction, guild_id, season):
                raise Refusal(_("Season {season} has ended already.", season=season))
