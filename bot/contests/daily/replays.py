"""A member whose own attempt at a daily is over may watch the others' replays."""

from dataclasses import replace

from bot.contests.daily import store
from bot.contests.daily.service import guild_of
from bot.errors import Refusal
from bot.model.game import Game
from bot.model.request import Request
from bot.storage import games
from bot.storage.database import Database
from engine.message import _


class DailyReplays:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def admit(self, request: Request, day: int, player_id: int) -> Game:
        """Return a player's finished game of that day, if the asker may watch it."""
        database = self._database
        daily = await store.load(database, guild_of(request), day)
        own = await games.contest_game(database, daily.id, request.user_id) if daily else None
        if daily is None or own is None or own.is_open:
            raise Refusal(_("Finish your own try at that deal first. Then you can watch others'."))
        game = await games.contest_game(database, daily.id, player_id)
        if game is None or game.is_open or not game.result.is_placed:
            raise Refusal(_("That result is no longer on the board."))
        # The seal is for those who may still play the deal, and the asker no longer can.
        return replace(game, sealed_until=0)
