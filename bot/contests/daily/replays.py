"""A member whose own attempt at a daily is over may watch the others' replays."""

from dataclasses import replace

from bot.contests.daily import store
from bot.contests.daily.service import guild_of
from bot.errors import Refusal
from bot.model.game import Game
from bot.model.request import Request
from bot.services.reviews import Reviews
from bot.storage import games, history
from bot.storage.database import Database
from engine.message import Say, _, joined
from engine.play import positions_along
from engine.words import describe_move


class DailyReplays:
    def __init__(self, database: Database, reviews: Reviews) -> None:
        self._database, self._reviews = database, reviews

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
        return game

    async def film(self, admitted: Game, request: Request, max_bytes: int, say: Say) -> bytes:
        """The seal is for those who may still play the deal, and the asker no longer can."""
        return await self._reviews.film(replace(admitted, sealed_until=0), request, max_bytes, say)

    async def transcript(self, admitted: Game) -> str:
        database, rules = self._database, admitted.rules
        played = await history.moves_of(database, admitted.id)
        start = (await history.deal_of(database, admitted)).start(rules)
        numbers = await history.numbers_of(database, admitted)
        steps = zip(numbers, played, positions_along(rules, start, played), strict=False)
        return joined("\n", (f"{n}. " + describe_move(rules, at, move) for n, move, at in steps))
